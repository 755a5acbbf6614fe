#include "transforms/views/builds/selector.hpp"

#include <algorithm>
#include <iterator>

#include "transforms/core/text.hpp"

namespace migrate {
namespace {

bool has_labels(const Object& object, std::string_view labels) {
  const auto terms = split(labels, ',');
  return std::all_of(terms.begin(), terms.end(), [&](std::string_view term) {
    if (!contains(term, "=") || contains(term, "!")) return true;
    const Node& label = object.node->at("metadata.labels")[trim(term.substr(0, term.find('=')))];
    return label.text() == trim(term.substr(term.rfind('=') + 1));
  });
}

}  // namespace

bool is_pattern(std::string_view field) {
  const auto is_special = [](char c) {
    return !is_identifier(c) && contains("*|()[]+?^$\\", {&c, 1});
  };
  return std::any_of(field.begin(), field.end(), is_special) && !is_templated(field);
}

bool field_matches(std::string_view field, std::string_view value) {
  if (field.empty() || field == value) return true;
  if (!is_pattern(field)) return false;
  std::string glob = replace_all(field, ".*", "*");
  std::erase_if(glob, [](char c) { return c == '^' || c == '$' || c == '\\'; });
  if (glob.find_first_of("()[]+?{") != npos) return true;
  return any_glob_matches(split(glob, '|'), value);
}

Selector Selector::read(const Node& map) {
  const ApiVersion api = map["apiVersion"] ? ApiVersion::parse(map["apiVersion"].text())
                                           : ApiVersion{map["group"].text(), map["version"].text()};
  const Node& name = map["metadata"] ? map["metadata"]["name"] : map["name"];
  return {api.group, api.version, map["kind"].text(), name.text(), map["labelSelector"].text()};
}

std::vector<const Object*> Selector::select(const std::vector<const Object*>& objects,
                                            bool renamed) const {
  const auto those = [](const std::vector<const Object*>& from, const auto& matches) {
    std::vector<const Object*> chosen;
    std::copy_if(from.begin(), from.end(), std::back_inserter(chosen), matches);
    return chosen;
  };
  const auto of_kind = those(objects, [&](const Object* object) {
    return field_matches(kind, object->kind) && field_matches(group, object->group);
  });
  auto named =
      those(of_kind, [&](const Object* object) { return field_matches(name, object->name); });
  if (named.empty() && renamed) {
    named = those(of_kind, [&](const Object* object) {
      return is_pattern(name) || contains(name, object->name);
    });
  }
  if (labels.empty()) return named;
  // A kustomization may add the labels itself, so their absence rules nothing out.
  const auto labelled =
      those(named, [&](const Object* object) { return has_labels(*object, labels); });
  return labelled.empty() ? named : labelled;
}

}  // namespace migrate
