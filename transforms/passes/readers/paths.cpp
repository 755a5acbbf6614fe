#include "transforms/passes/readers/paths.hpp"

#include <re2/re2.h>

#include <utility>

#include "transforms/core/text.hpp"
#include "transforms/syntax/parse.hpp"
#include "transforms/views/files/variables.hpp"

namespace migrate::readers {
namespace {

using Keys = std::vector<std::string>;

bool is_top_key(std::string_view key) { return one_of(key, {"spec", "status"}); }

std::string key_or_item(std::string_view key) {
  return key.empty() || key == "-" || is_digit(key.front()) ? "[0]" : std::string(key);
}

/// Paths that are written in one piece within `span`.
void add_written_paths(std::string_view text, Span span, std::vector<NamedPath>& paths) {
  static const RE2 start(R"(\b(spec|status)\b)", RE2::Latin1);
  static const RE2 step(
      R"((?:(?:\s*\|\s*)?\??\.\??|/)(\w+|-)|\.?\[\\?["'](\w+)\\?["']\]|\\?["']\]\[\\?["'](\w+)|\.?\[[^\]\n]*\]|\\?["']\])",
      RE2::Latin1);
  re2::StringPiece rest(text.data() + span.begin, span.size());
  for (std::string top; RE2::FindAndConsume(&rest, start, &top);) {
    const std::size_t begin = span.end - rest.size() - top.size();
    Keys keys{top};
    for (std::string a, b, c; RE2::Consume(&rest, step, &a, &b, &c);)
      keys.push_back(key_or_item(a.append(b).append(c)));
    // The last name before a parenthesis is a method.
    if (char_at(text, span.end - rest.size()) == '(') keys.pop_back();
    if (keys.size() > 1) paths.push_back({std::move(keys), {begin, span.end - rest.size()}});
  }
}

/// kube-state-metrics writes a path as a list, which may go on from a `path` further up.
Keys listed_keys(const Node& list) {
  Keys keys;
  const Node* holder = list.parent->key() == "labelsFromPath" ? list.parent->parent : list.parent;
  if (list.key() != "path" && (*holder)["path"].is_list()) keys = listed_keys((*holder)["path"]);
  for (const Node& item : list)
    keys.emplace_back(item.text().starts_with('[') ? "[0]" : item.text());
  return keys;
}

/// The way to each leaf below `node`. Kyverno wraps keys, as in `=(spec)`.
void add_nested_paths(const Node& node, Keys keys, std::vector<NamedPath>& paths) {
  std::string_view key = node.key().substr(node.key().find('(') + 1);
  key = key.substr(0, key.find(')'));
  if (!keys.empty() || is_top_key(key)) keys.push_back(key_or_item(key));
  if (keys.empty() && node.item(0).is_scalar() && node.parent != nullptr) {
    if (Keys listed = listed_keys(node); listed.size() > 1 && is_top_key(listed.front()))
      paths.push_back({std::move(listed), locate(node).span});
    return;
  }
  if (keys.size() > 1 && node.size() == 0) paths.push_back({keys, locate(node).span});
  if (node.kind == Kind::Alias) return;
  for (const Node& child : node) add_nested_paths(child, keys, paths);
}

/// The paths of the patch that a command's word holds or names. They all point at that word.
void add_patched_paths(const Node& word, const Index& index, std::vector<NamedPath>& paths) {
  std::string text = Variables().expand(word).text;
  const IndexedFile* file = contains(text, ":") ? nullptr : file_named(word, index);
  if (text.starts_with('-')) text.erase(0, text.find_first_not_of("-=abcdefghijklmnopqrstuvwxyz"));
  Source patch(
      {.path = "patch", .bytes = file != nullptr ? std::string(file->source.text()) : text});
  const std::size_t first = paths.size();
  add_nested_paths(parse_as(patch, Language::Yaml).root(), {}, paths);
  if (file != nullptr || !contains(word.text(), "/"))
    add_written_paths(patch.text(), {0, patch.text().size()}, paths);
  for (std::size_t i = first; i < paths.size(); ++i) paths[i].span = locate(word).span;
}

}  // namespace

std::vector<NamedPath> paths_in(const Reader& reader, const Source& source, const Index& index) {
  std::vector<NamedPath> paths;
  add_written_paths(source.text(), reader.span, paths);
  for (const Node* value : reader.values) {
    if (reader.command != nullptr) {
      add_patched_paths(*value, index, paths);
    } else {
      add_nested_paths(*value, {}, paths);
    }
  }
  return paths;
}

}  // namespace migrate::readers
