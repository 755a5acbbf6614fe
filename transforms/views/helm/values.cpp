#include "transforms/views/helm/values.hpp"

#include <algorithm>
#include <optional>

#include "transforms/core/text.hpp"
#include "transforms/model/field_path.hpp"

namespace migrate {
namespace {

using Keys = std::vector<std::string>;

/// The collection that an assignment gives, written as data or as JSON text.
const Node& assigned_data(const Setting& assignment) {
  if (assignment.value_node == nullptr) return Node::missing();
  const Node& value = *assignment.value_node;
  if (!value.is_scalar()) return value;
  const Region* json = value.region->source->region_in(value);
  return json != nullptr && json->language == Language::Json ? json->root() : Node::missing();
}

/// How one assignment stands to a path.
struct AssignmentMatch {
  /// The keys of its name past the path, if the name covers the whole path.
  std::optional<Keys> rest;
  /// What stands at the path inside its value, if the name ends at the path or before.
  const Node* inside = &Node::missing();
  /// Its name ends before the path does.
  bool is_above = false;
};

AssignmentMatch reach(const Values& values, const Setting& assignment, std::string_view path) {
  Keys wanted(values.prefix.begin(), values.prefix.end());
  std::ranges::move(FieldPath::dotted(path).keys, std::back_inserter(wanted));
  const Keys keys = assigned_path(assignment).keys;
  auto [key, step] = std::ranges::mismatch(keys, wanted);

  AssignmentMatch result;
  if (step == wanted.end()) result.rest = Keys(key, keys.end());
  if (key != keys.end()) return result;
  result.is_above = step != wanted.end();
  result.inside = &assigned_data(assignment);
  for (; step != wanted.end(); ++step) result.inside = &(*result.inside)[*step];
  return result;
}

const Node& in_tree(const Values& values, std::string_view path) {
  const Node* node = values.tree == nullptr ? &Node::missing() : values.tree;
  for (const std::string_view key : split(path, '.'))
    node = values.any_case && !(*node)[key] ? &node->in_any_case(key) : &(*node)[key];
  return *node;
}

void add_entries(const Node& map, std::vector<Setting>& settings) {
  for_each_entry(map, [&](const Node& entry) { settings.push_back(Setting::entry(entry)); });
}

}  // namespace

FieldPath assigned_path(const Setting& assignment) {
  const std::string_view name = assignment.name();
  return name.starts_with('/') ? FieldPath::parse(name) : FieldPath::dotted(name);
}

std::vector<Setting> Values::find(std::string_view path) const {
  std::vector<Setting> found;
  if (const Node& entry = in_tree(*this, path)) found.push_back(Setting::entry(entry));
  for (const Setting& assignment : assignments) {
    const AssignmentMatch reached = reach(*this, assignment, path);
    if (reached.rest && reached.rest->empty()) {
      found.push_back(assignment);
    } else if (*reached.inside) {
      found.push_back(Setting::entry(*reached.inside));
    }
  }
  return found;
}

std::vector<Setting> Values::entries(std::string_view path) const {
  std::vector<Setting> found;
  add_entries(in_tree(*this, path), found);
  for (const Setting& assignment : assignments) {
    const AssignmentMatch reached = reach(*this, assignment, path);
    add_entries(*reached.inside, found);
    if (!reached.rest || reached.rest->size() != 1 || !assignment.name_part) continue;
    if (reached.rest->front().starts_with('[')) continue;
    Setting& entry = found.emplace_back(assignment);
    entry.name_part = assigned_path(assignment).places.back().shifted(assignment.name_part->begin);
  }
  return found;
}

const Node* Values::first_within(std::string_view path) const {
  if (const Node& entry = in_tree(*this, path)) return &entry;
  for (const Setting& assignment : assignments) {
    const AssignmentMatch reached = reach(*this, assignment, path);
    if (reached.rest || *reached.inside) return assignment.name_node;
  }
  return nullptr;
}

bool Values::discards(std::string_view path) const {
  for (std::size_t dot = path.find('.'); dot != npos; dot = path.find('.', dot + 1)) {
    if (in_tree(*this, path.substr(0, dot)).is_null()) return true;
  }
  return std::ranges::any_of(assignments, [&](const Setting& assignment) {
    const std::string_view verb = (*assignment.entries.front())["op"].text();
    return reach(*this, assignment, path).is_above &&
           (verb.empty() ? assignment.value() == "null" || assignment.entries.front()->is_null()
                         : verb != "test");
  });
}

std::string_view Values::obstacle() const {
  if (has(other_charts, kUnknownChart))
    return "the release that may read these values cannot be followed";
  return other_charts.empty() ? "" : "another chart reads these values too";
}

Values Values::below(std::string_view key) const {
  Values inner;
  if (tree != nullptr && (*tree)[key].is_map()) inner.tree = &(*tree)[key];
  for (const Setting& assignment : assignments) {
    const AssignmentMatch reached = reach(*this, assignment, key);
    if (reached.rest || *reached.inside) inner.assignments.push_back(assignment);
  }
  inner.prefix = prefix;
  inner.prefix.emplace_back(key);
  return inner;
}

const Node* Values::anchor() const {
  return assignments.empty() ? tree : assignments.front().name_node;
}

}  // namespace migrate
