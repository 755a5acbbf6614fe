#include "transforms/model/field_path.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "transforms/catalog/params.hpp"
#include "transforms/core/limits.hpp"
#include "transforms/core/text.hpp"

namespace migrate {
namespace {

/// Reads the key at `at`, and moves `at` past it.
std::string read_key(const FieldPath& path, std::string_view text, std::size_t& at) {
  const std::size_t begin = at;
  if (path.is_rooted && path.separator == '/') {
    at = std::min(text.find('/', at), text.size());
    return replace_all(replace_all(Span(begin, at).of(text), "~1", "/"), "~0", "~");
  }
  const char opening = char_at(text, at);
  const std::size_t close =
      opening == '[' || opening == '\'' ? text.find(opening == '[' ? ']' : '\'', at + 1) : npos;
  if (close != npos) {
    at = close + 1;
    return std::string((opening == '[' ? Span(begin, at) : Span(begin + 1, close)).of(text));
  }
  std::string key;
  for (; at < text.size() && text[at] != path.separator && (text[at] != '[' || at == begin); ++at) {
    if (text[at] == '\\' && at + 1 < text.size()) ++at;
    key += text[at];
  }
  return key;
}

FieldPath split_path(std::string_view text, char separator) {
  FieldPath path{.separator = separator, .is_rooted = text.starts_with(separator)};
  for (std::size_t at = path.is_rooted ? 1 : 0; at < text.size();) {
    const std::size_t begin = at;
    path.keys.push_back(read_key(path, text, at));
    path.places.emplace_back(begin, at);
    if (char_at(text, at) == separator) ++at;
  }
  return path;
}

void expand_choices(std::string_view text, const Node& where, std::vector<FieldPath>& paths) {
  const std::size_t open = text.find('{');
  const std::size_t close = text.find('}', open);
  if (paths.size() == limits::kPathChoices || text.size() > limits::kPathLength) {
    throw CatalogError(where, fmt::format("a path is past the limit of {} characters or {} choices",
                                          limits::kPathLength, limits::kPathChoices));
  }
  if (close == npos) {
    const FieldPath& path = paths.emplace_back(FieldPath::dotted(text));
    if (text.empty() || has(path.keys, "") || (path.is_rooted && text != "."))
      throw CatalogError(where, fmt::format("\"{}\" is not a path", text));
    return;
  }
  for (const std::string_view choice : split(Span(open + 1, close).of(text), ',')) {
    expand_choices(
        fmt::format("{}{}{}", text.substr(0, open), trim(choice), text.substr(close + 1)), where,
        paths);
  }
}

}  // namespace

FieldPath FieldPath::parse(std::string_view text) {
  return split_path(text, char_at(text, text.find_first_of("./")) == '/' ? '/' : '.');
}

FieldPath FieldPath::dotted(std::string_view text) { return split_path(text, '.'); }

std::string FieldPath::text() const {
  const std::string plain(1, separator);
  std::string text;
  for (const std::string& key : keys) {
    if (is_rooted && separator == '/') {
      text += '/' + replace_all(replace_all(key, "~", "~0"), "/", "~1");
      continue;
    }
    const bool is_bracketed = key.starts_with('[');
    const bool is_attached = is_bracketed && (key == kEachItem || position_in(key));
    if (!is_attached && (is_rooted || &key != &keys.front())) text += separator;
    text += is_bracketed ? key : replace_all(key, plain, '\\' + plain);
  }
  return text;
}

FieldPath FieldPath::parent() const {
  FieldPath outer = *this;
  if (!outer.keys.empty()) outer.keys.pop_back();
  return outer;
}

bool FieldPath::is_single() const { return !has(keys, kEachItem) && !has(keys, kEachEntry); }

std::optional<std::size_t> position_in(std::string_view key) {
  if (key.starts_with('[') && key.ends_with(']')) key = key.substr(1, key.size() - 2);
  std::size_t position = 0;
  const auto [end, error] = std::from_chars(key.data(), key.data() + key.size(), position);
  if (error != std::errc{} || end != key.data() + key.size()) return std::nullopt;
  return position;
}

bool picks_items(std::string_view key) {
  return key == "-" || key == kEachEntry || key.starts_with('[') || position_in(key);
}

std::vector<FieldPath> read_paths(std::string_view text, const Node& where) {
  std::vector<FieldPath> paths;
  expand_choices(text, where, paths);
  return paths;
}

std::vector<FieldPath> read_paths(const Node& paths) {
  std::vector<FieldPath> all;
  if (paths && !paths.is_list()) expand_choices(paths.text(), paths, all);
  for (const Node& item : paths) expand_choices(item.text(), item, all);
  return all;
}

}  // namespace migrate
