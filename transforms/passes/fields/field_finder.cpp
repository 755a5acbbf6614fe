#include "transforms/passes/fields/field_finder.hpp"

#include <algorithm>

#include "transforms/core/text.hpp"
#include "transforms/syntax/tree/template_blocks.hpp"

namespace migrate {
namespace {

void find_below(const FieldFinder& finder, const Node& node, const FieldPath& path,
                std::size_t depth, std::vector<const Node*>& found) {
  if (depth == path.keys.size()) {
    found.push_back(&node);
    return;
  }
  const std::string& key = path.keys[depth];
  const bool is_each = key == kEachItem || key == kEachEntry;
  const std::vector<const Node*> next =
      is_each ? finder.children(node, key == kEachItem ? Kind::List : Kind::Map)
              : finder.entries(node, key);
  if (finder.on_the_way) finder.on_the_way(node, depth, !is_each && !next.empty());
  for (const Node* child : next) find_below(finder, *child, path, depth + 1, found);
}

}  // namespace

std::vector<const Node*> FieldFinder::included_in(const Node& node) const {
  std::vector<const Node*> bodies;
  if (!follows_includes || !node.template_filled) return bodies;
  const Draft::State* state = draft->state(node);
  if (state != nullptr && state->relisted) return bodies;
  for (const Action* output : outputs_of(node)) {
    if (output->definition != nullptr) bodies.push_back(output->definition);
  }
  return bodies;
}

std::vector<const Node*> FieldFinder::children(const Node& node, Kind kind) const {
  std::vector<const Node*> found;
  if (draft->kind(node) == kind) found = draft->children(node);
  for (const Node* body : included_in(node))
    std::ranges::copy(children(*body, kind), std::back_inserter(found));
  return found;
}

std::vector<const Node*> FieldFinder::entries(const Node& map, std::string_view key) const {
  std::vector<const Node*> found;
  for (const Node* body : included_in(map))
    std::ranges::copy(entries(*body, key), std::back_inserter(found));
  if (draft->kind(map) != Kind::Map) return found;
  bool has_merge_key = false;
  draft->for_each_child(map, [&](const Node& entry) {
    const std::string_view name = draft->key(entry);
    if (any_case ? equal_ignoring_case(name, key) : name == key) found.push_back(&entry);
    has_merge_key |= name == "<<";
  });
  if (!found.empty() || !has_merge_key) return found;
  if (const Node& merged = draft->child(map, key)) found.push_back(&merged);
  return found;
}

const Node& FieldFinder::first(const Node& from, const FieldPath& path) const {
  const Node* node = &from;
  for (const std::string& key : path.keys) {
    const bool is_list = draft->kind(*node) == Kind::List;
    const std::vector<const Node*> next = is_list ? draft->children(*node) : entries(*node, key);
    const std::size_t position = is_list ? position_in(key).value_or(0) : next.size() - 1;
    node = position < next.size() ? next[position] : &Node::missing();
  }
  return *node;
}

std::vector<const Node*> FieldFinder::find(const Node& from, const FieldPath& path) const {
  std::vector<const Node*> found;
  find_below(*this, from, path, 0, found);
  return found;
}

FieldPath path_within(const Node& root, const Node& node, const Draft& draft) {
  FieldPath path;
  for (const Node* inner = &node; inner != &root.resolved() && inner != nullptr;
       inner = draft.parent(*inner))
    path.keys.emplace(path.keys.begin(), draft.key(*inner).empty() ? kEachItem : draft.key(*inner));
  return path;
}

Json nested_in(std::span<const std::string> keys, const Json& value) {
  if (keys.empty()) return value;
  Json inner = nested_in(keys.subspan(1), value);
  return picks_items(keys.front()) ? Json::array({std::move(inner)})
                                   : Json::object({{keys.front(), std::move(inner)}});
}

}  // namespace migrate
