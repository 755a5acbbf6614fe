#include "transforms/passes/fields/field_path.hpp"

#include <fmt/format.h>

#include "transforms/catalog/params.hpp"
#include "transforms/core/text.hpp"

namespace migrate {
namespace {

FieldPath read_plain_path(const Node& where, std::string_view text) {
  FieldPath path;
  if (text == ".") return path;
  for (std::string_view rest = text; !rest.empty() || path.keys.empty();) {
    const bool is_quoted = rest.starts_with('\'');
    std::size_t end =
        is_quoted ? rest.find('\'', 1) : std::min(rest.find_first_of(".["), rest.size());
    if (rest.starts_with(kEachItem)) end = kEachItem.size();
    if (end == 0 || end == npos)
      throw CatalogError(where, fmt::format("\"{}\" is not a path", text));
    path.keys.emplace_back(is_quoted ? rest.substr(1, end - 1) : rest.substr(0, end));
    rest.remove_prefix(end + (is_quoted ? 1 : 0));
    if (rest.starts_with('.')) rest.remove_prefix(1);
  }
  return path;
}

void find_below(const FieldFinder& finder, const Node& node, const FieldPath& path,
                std::size_t depth, std::vector<const Node*>& found) {
  if (depth == path.keys.size()) {
    found.push_back(&node);
    return;
  }
  const std::string& key = path.keys[depth];
  const bool is_each = key == kEachItem || key == kEachEntry;
  std::vector<const Node*> next;
  if (!is_each) {
    next = finder.entries(node, key);
  } else if (finder.draft->kind(node) == (key == kEachItem ? Kind::List : Kind::Map)) {
    next = finder.draft->children(node);
  }
  if (finder.on_the_way) finder.on_the_way(node, depth, !is_each && !next.empty());
  for (const Node* child : next) find_below(finder, *child, path, depth + 1, found);
}

}  // namespace

std::vector<FieldPath> FieldPath::read(const Node& where, std::string_view text) {
  const std::size_t open = text.find('{');
  const std::size_t close = text.find('}', open);
  if (close == npos) return {read_plain_path(where, text)};
  std::vector<FieldPath> paths;
  for (const std::string_view choice : split(Span(open + 1, close).of(text), ',')) {
    const std::string one =
        fmt::format("{}{}{}", text.substr(0, open), trim(choice), text.substr(close + 1));
    for (FieldPath& path : read(where, one)) paths.push_back(std::move(path));
  }
  return paths;
}

std::vector<FieldPath> FieldPath::read_all(const Node& paths) {
  if (!paths.is_list()) return read(paths, paths.text());
  std::vector<FieldPath> all;
  for (const Node& item : paths) {
    for (FieldPath& path : read(item, item.text())) all.push_back(std::move(path));
  }
  return all;
}

std::string FieldPath::text() const {
  std::string text;
  for (const std::string& key : keys) {
    if (&key != &keys.front() && key != kEachItem) text += '.';
    text += key;
  }
  return text;
}

bool FieldPath::is_single() const { return !has(keys, kEachItem) && !has(keys, kEachEntry); }

std::vector<const Node*> FieldFinder::entries(const Node& map, std::string_view key) const {
  std::vector<const Node*> found;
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

std::vector<const Node*> FieldFinder::find(const Node& from, const FieldPath& path) const {
  std::vector<const Node*> found;
  find_below(*this, from, path, 0, found);
  return found;
}

}  // namespace migrate
