#include "transforms/passes/conversion/json_patches.hpp"

#include <algorithm>
#include <set>
#include <string>
#include <utility>

#include "transforms/model/field_path.hpp"

namespace migrate {
namespace {

using Pointer = Json::json_pointer;

std::set<std::string> keys_of_both(const Json& a, const Json& b) {
  std::set<std::string> keys;
  for (const Json* map : {&a, &b}) {
    for (const auto& entry : map->items()) keys.insert(entry.key());
  }
  return keys;
}

/// Changes the entries of a merge patch that do not give `after` when it is applied to `before`.
void repair(Json& patch, const Json& before, const Json& after) {
  const Json result = without_nulls(merged(before, patch));
  for (const std::string& key : keys_of_both(result, after)) {
    const Json& under = entry_of(before, key);
    const Json& wanted = entry_of(after, key);
    if (entry_of(result, key) == wanted) continue;
    if (under == wanted) {
      patch.erase(key);
    } else if (wanted.is_object()) {
      if (!patch[key].is_object()) patch[key] = Json::object();
      repair(patch[key], under, wanted);
    } else {
      patch[key] = wanted;
    }
  }
}

/// Finds the operations that lead from one value to another.
struct Differ {
  Positions positions;
  /// Whether a new last item is added at `-` rather than at its position.
  bool appends;
  /// What an operation that overwrites a value is called.
  std::string_view overwrite;
  Json operations = Json::array();

  void add(std::string_view verb, const Pointer& path, const Json& value) {
    operations.push_back({{"op", verb}, {"path", path.to_string()}});
    if (!value.is_null()) operations.back()["value"] = value;
  }

  void compare(const Json& before, const Json& after, const Pointer& path) {
    if (before == after) return;
    if (before.is_object() && after.is_object()) {
      for (const std::string& key : keys_of_both(before, after))
        compare(entry_of(before, key), entry_of(after, key), path / key);
    } else if (after.is_null()) {
      add("remove", path, after);
    } else if (!before.is_array() || !after.is_array() || !compare_items(before, after, path)) {
      add(before.is_null() ? "add" : overwrite, path, after);
    }
  }

  /// Returns false unless the lists differ in one item, whose position may be used.
  bool compare_items(const Json& before, const Json& after, const Pointer& path) {
    const auto differing = std::mismatch(before.begin(), before.end(), after.begin(), after.end());
    const auto& old_item = differing.first;
    const auto& new_item = differing.second;
    const auto position = static_cast<std::size_t>(old_item - before.begin());
    const auto is_rest_equal = [&](std::ptrdiff_t old_items, std::ptrdiff_t new_items) {
      return before.end() - old_item >= old_items && after.end() - new_item >= new_items &&
             std::equal(old_item + old_items, before.end(), new_item + new_items, after.end());
    };
    const bool is_free = positions == Positions::Any;
    if (is_rest_equal(0, 1) && old_item == before.end() && (appends || !is_free)) {
      add("add", path / "-", *new_item);
    } else if (is_rest_equal(0, 1) && (is_free || position == 0)) {
      add("add", path / position, *new_item);
    } else if (is_free && is_rest_equal(1, 0)) {
      add("remove", path / position, nullptr);
    } else if (is_free && is_rest_equal(1, 1) && old_item->is_object() && new_item->is_object()) {
      compare(*old_item, *new_item, path / position);
    } else {
      return false;
    }
    return true;
  }
};

}  // namespace

bool makes_all(const Json& operations, const Transitions& transitions) {
  return std::ranges::all_of(transitions, [&](const Transition& transition) {
    const std::optional<Json> result = patched(transition.before, operations);
    return result && without_nulls(*result) == transition.after;
  });
}

std::optional<Json> solve_missing_parents(const Json& operation, const Transitions& transitions) {
  Json operations = Json::array({operation});
  FieldPath path = FieldPath::parse(operation["path"].get<std::string>());
  for (; path.keys.size() > 1 && !makes_all(operations, transitions); path = path.parent()) {
    const Json parent = picks_items(path.keys.back()) ? Json::array() : Json::object();
    operations.insert(operations.begin(),
                      Json{{"op", "add"}, {"path", path.parent().text()}, {"value", parent}});
  }
  if (!makes_all(operations, transitions)) return {};
  operations.erase(operations.size() - 1);
  return operations;
}

std::optional<Json> solve_merge_patch(Json patch, const Transitions& transitions) {
  for (const auto& [before, after, entry] : transitions) repair(patch, before, after);
  for (const auto& [before, after, entry] : transitions) {
    if (without_nulls(merged(before, patch)) != after) return {};
  }
  return patch;
}

std::optional<Json> solve_operation(const Json& operation, const Transitions& transitions,
                                    Positions positions) {
  if (const Json same = Json::array({operation}); makes_all(same, transitions)) return same;
  const Json& verb = entry_of(operation, "op");
  if (verb != "add" && verb != "replace" && verb != "remove") return {};
  Json adding = Json::array({operation});
  adding.front()["op"] = "add";
  if (verb == "replace" && makes_all(adding, transitions)) return adding;
  // Any solution makes the first transition that changes something.
  const auto changing = std::ranges::find_if(
      transitions, [](const Transition& each) { return each.before != each.after; });
  if (changing == transitions.end()) return Json::array();
  for (const bool appends : {true, false}) {
    Differ differ{positions, appends, positions == Positions::Any ? "replace" : "add"};
    differ.compare(changing->before, changing->after, Pointer());
    if (makes_all(differ.operations, transitions)) return std::move(differ.operations);
  }
  return {};
}

}  // namespace migrate
