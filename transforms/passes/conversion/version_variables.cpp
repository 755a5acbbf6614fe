#include "transforms/passes/conversion/version_variables.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "transforms/catalog/params.hpp"
#include "transforms/core/text.hpp"
#include "transforms/passes/conversion/table.hpp"
#include "transforms/syntax/prose.hpp"
#include "transforms/views/files/variables.hpp"

namespace migrate {
namespace {

bool names_a_version(std::string_view value) {
  const std::string_view version = ApiVersion::parse(value).version;
  return version.starts_with('v') && (contains(version, "alpha") || contains(version, "beta")) &&
         !contains(version, ".");
}

}  // namespace

VersionVariablePass::VersionVariablePass(const Rules& rules, const Selection& selection)
    : catalog_(&selection.catalog()) {
  for (const Rule* rule : rules) {
    const Params with(*rule->with, {"group", "versions"});
    watches_.push_back({rule, with.text("group"), with.texts("versions")});
  }
}

void VersionVariablePass::add_search_terms(SearchTerms& terms) const {
  for (const Watch& watch : watches_) terms.triggers.emplace_back(watch.group);
}

void VersionVariablePass::load_dependencies(Index& index) {
  std::vector<std::string> names;
  std::optional<std::unordered_set<std::string>> known;
  for (const IndexedFile* file : index.files()) {
    for (const Object& object : file->objects) {
      if (object.has_literal_version) continue;
      const Node& api_version = (*object.node)["apiVersion"];
      if (!api_version) continue;
      if (!known) known = known_kinds(*catalog_);
      const std::string_view line =
          api_version.region->text.substr(api_version.resolved().span.begin);
      const std::string name(variable_named(line.substr(0, line_end(line, 0))));
      const auto is_kind = [&](std::string_view entry) {
        return ApiVersion::parse(entry).version == object.kind;
      };
      for (Watch& watch : watches_) {
        const bool is_in_group =
            object.group == watch.group || object.group.ends_with(fmt::format(".{}", watch.group));
        const bool may_be_in_group = (object.group.empty() || is_templated(object.group)) &&
                                     std::any_of(known->begin(), known->end(), is_kind);
        if (!is_in_group && !may_be_in_group) continue;
        watch.uses[name].push_back(&object);
        if (!name.empty() && !has(names, name)) names.push_back(name);
      }
    }
  }
  if (!names.empty()) index.load_containing(std::move(names));
}

void VersionVariablePass::report_variable(const Watch& watch, const std::string& name,
                                          const Index& index, DiagnosticSink& report) {
  bool is_defined = false;
  bool is_old = false;
  for (const IndexedFile* file : name.empty() ? std::vector<IndexedFile*>{} : index.files()) {
    const std::string_view text = file->source.text();
    for (std::size_t at = text.find(name); at != npos; at = text.find(name, at + 1)) {
      const std::string_view value = assigned_value(text, at + name.size());
      const ApiVersion api = ApiVersion::parse(value);
      if (is_identifier(char_at(text, at - 1)) || !names_a_version(value) ||
          (!api.group.empty() && (!api.group.ends_with(watch.group) || name == "apiVersion")) ||
          is_prose(file->source, at)) {
        continue;
      }
      is_defined = true;
      if (!has(watch.old_versions, api.version)) continue;
      is_old = true;
      report.manual(
          *watch.rule, {&file->source, span_of(value, text)},
          fmt::format("{} is set to {} here, and is used as an API version", name, api.version));
    }
  }
  for (const Object* object : watch.uses.at(name)) {
    const bool is_in_group = !object->group.empty() && !is_templated(object->group);
    if (!is_old && (is_defined || !is_in_group)) continue;
    report.manual(
        *watch.rule, locate_value((*object->node)["apiVersion"]),
        fmt::format(
            "the version of this {} comes from a variable, so its fields cannot be migrated",
            object->kind));
  }
}

void VersionVariablePass::finish(const Index& index, DiagnosticSink& report) {
  for (const Watch& watch : watches_) {
    for (const auto& [name, uses] : watch.uses) report_variable(watch, name, index, report);
  }
}

}  // namespace migrate
