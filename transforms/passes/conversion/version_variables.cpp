#include "transforms/passes/conversion/version_variables.hpp"

#include <algorithm>
#include <set>

#include "transforms/core/text.hpp"
#include "transforms/passes/conversion/table.hpp"
#include "transforms/syntax/prose.hpp"
#include "transforms/syntax/tree/template_actions.hpp"
#include "transforms/views/files/variables.hpp"

namespace migrate {
namespace {

bool names_a_version(std::string_view value) {
  const std::string_view version = ApiVersion::parse(value).version;
  return version.starts_with('v') && (contains(version, "alpha") || contains(version, "beta")) &&
         !contains(version, ".");
}

/// The variables of the objects whose kind some conversion names.
std::set<std::string> version_variable_names(const Index& index) {
  std::set<std::string> names;
  std::optional<KnownKinds> known;
  for (const IndexedFile* file : index.files()) {
    for (const Object& object : file->objects) {
      if (object.has_literal_version) continue;
      if (!known) known = known_kinds(index.catalog());
      const auto is_in_its_group = [&](const auto& kind) { return has(kind.second, object.group); };
      if (known->contains(object.kind) || std::ranges::any_of(*known, is_in_its_group))
        names.insert(VersionVariables::name_in(object));
    }
  }
  names.erase("");
  return names;
}

}  // namespace

void VersionVariables::load_definitions(Index& index) {
  const std::set<std::string> names = version_variable_names(index);
  if (!names.empty()) index.load_containing({names.begin(), names.end()});
}

VersionVariables::VersionVariables(const Index& index) {
  for (const std::string& name : version_variable_names(index)) {
    for (const IndexedFile* file : index.files()) {
      const std::string_view text = file->source.text();
      for (const Span word : find_word(text, name)) {
        const std::string_view value = assigned_value(text, word.end);
        const ApiVersion api = ApiVersion::parse(value);
        if (names_a_version(value) && (api.group.empty() || name != "apiVersion") &&
            !is_prose(file->source, word.begin))
          by_name_[name].push_back({api, {&file->source, span_of(value, text)}});
      }
    }
  }
}

std::string VersionVariables::name_in(const Object& object) {
  const Node& api_version =
      object.has_literal_version ? Node::missing() : (*object.node)["apiVersion"];
  if (!api_version) return "";
  const std::string_view line = api_version.region->text.substr(api_version.resolved().span.begin);
  return std::string(variable_named(line.substr(0, line_end(line, 0))));
}

std::vector<VersionVariables::Definition> VersionVariables::definitions_for(
    const Object& object) const {
  const auto known = object.has_literal_version ? by_name_.end() : by_name_.find(name_in(object));
  if (known == by_name_.end()) return {};
  std::vector<Definition> definitions = known->second;
  // What a guide sets is an example, which counts only within that guide.
  std::erase_if(definitions, [&](const Definition& definition) {
    const Source* source = definition.where.source;
    return source->regions().front().language == Language::Markdown &&
           source != object.node->region->source;
  });
  return definitions;
}

std::optional<ApiVersion> VersionVariables::only_version(const Object& object) const {
  const std::vector<Definition> definitions = definitions_for(object);
  if (definitions.empty()) return {};
  const ApiVersion first = definitions.front().api;
  const auto differs = [&](const Definition& other) {
    return other.api.group != first.group || other.api.version != first.version;
  };
  const auto is_lower_case = [](char c) { return c >= 'a' && c <= 'z'; };
  // Names such as `version` are set for many purposes.
  if (std::ranges::any_of(definitions, differs) ||
      std::ranges::any_of(name_in(object), is_lower_case))
    return {};
  std::string_view variable = (*object.node)["apiVersion"].text();
  if (first.group.empty()) variable = is_templated(object.group) ? "" : object.version;
  const bool is_one_variable =
      variable.starts_with('$')
          ? !contains(variable.substr(1), "$")
          : variable.starts_with("{{") && action_end(variable, 0) == variable.size();
  if (!is_one_variable) return {};
  return ApiVersion{first.group.empty() ? object.group : first.group, first.version};
}

}  // namespace migrate
