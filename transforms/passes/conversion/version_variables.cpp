#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <optional>
#include <string>

#include "transforms/core/text.hpp"
#include "transforms/passes/conversion/checks.hpp"
#include "transforms/passes/conversion/table.hpp"
#include "transforms/syntax/prose.hpp"
#include "transforms/views/files/variables.hpp"
#include "transforms/views/index.hpp"

namespace migrate {
namespace {

struct VariableRule {
  const Rule* rule;
  /// Its subgroups count too.
  std::string_view group;
  std::vector<std::string_view> old_versions;
};

bool names_a_version(std::string_view value) {
  const std::string_view version = ApiVersion::parse(value).version;
  return version.starts_with('v') && (contains(version, "alpha") || contains(version, "beta")) &&
         !contains(version, ".");
}

/// The objects that may be of the group, by the variable in their `apiVersion`.
std::map<std::string, std::vector<const Object*>> variable_uses(std::string_view group,
                                                                const Index& index) {
  std::map<std::string, std::vector<const Object*>> uses;
  std::optional<std::unordered_set<std::string>> known;
  for (const IndexedFile* file : index.files()) {
    for (const Object& object : file->objects) {
      const Node& api_version =
          object.has_literal_version ? Node::missing() : (*object.node)["apiVersion"];
      if (!api_version) continue;
      if (!known) known = known_kinds(index.catalog());
      const auto is_kind = [&](std::string_view entry) {
        return ApiVersion::parse(entry).version == object.kind;
      };
      const bool is_in_group =
          object.group == group || object.group.ends_with(fmt::format(".{}", group));
      const bool may_be_in_group = (object.group.empty() || is_templated(object.group)) &&
                                   std::ranges::any_of(*known, is_kind);
      const std::string_view line =
          api_version.region->text.substr(api_version.resolved().span.begin);
      if (is_in_group || may_be_in_group)
        uses[std::string(variable_named(line.substr(0, line_end(line, 0))))].push_back(&object);
    }
  }
  return uses;
}

void report_variable(const VariableRule& old, const std::string& name,
                     const std::vector<const Object*>& uses, const Index& index,
                     DiagnosticSink& report) {
  bool is_defined = false;
  bool is_old = false;
  for (const IndexedFile* file : name.empty() ? std::vector<IndexedFile*>{} : index.files()) {
    const std::string_view text = file->source.text();
    for (std::size_t at = text.find(name); at != npos; at = text.find(name, at + 1)) {
      const std::string_view value = assigned_value(text, at + name.size());
      const ApiVersion api = ApiVersion::parse(value);
      if (is_identifier(char_at(text, at - 1)) || !names_a_version(value) ||
          (!api.group.empty() && (!api.group.ends_with(old.group) || name == "apiVersion")) ||
          is_prose(file->source, at)) {
        continue;
      }
      is_defined = true;
      if (!has(old.old_versions, api.version)) continue;
      is_old = true;
      report.manual(
          *old.rule, {&file->source, span_of(value, text)},
          fmt::format("{} is set to {} here, and is used as an API version", name, api.version));
    }
  }
  for (const Object* object : uses) {
    const bool is_in_group = !object->group.empty() && !is_templated(object->group);
    if (!is_old && (is_defined || !is_in_group)) continue;
    report.manual(
        *old.rule, locate_value((*object->node)["apiVersion"]),
        fmt::format(
            "the version of this {} comes from a variable, so its fields cannot be migrated",
            object->kind));
  }
}

}  // namespace

Check check_version_variable(const Rule& rule, const Selection& /*selection*/) {
  const Params with(*rule.with, {"group", "versions"});
  const VariableRule old{&rule, with.text("group"), with.texts("versions")};
  const auto load_definitions = [old](Index& index) {
    std::vector<std::string> names;
    for (const auto& [name, uses] : variable_uses(old.group, index)) {
      if (!name.empty()) names.push_back(name);
    }
    if (!names.empty()) index.load_containing(std::move(names));
  };
  const auto run = [old](const Index& index, DiagnosticSink& report) {
    for (const auto& [name, uses] : variable_uses(old.group, index))
      report_variable(old, name, uses, index, report);
  };
  return {{{std::string(old.group)}}, run, load_definitions};
}

}  // namespace migrate
