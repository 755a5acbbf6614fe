#include "transforms/catalog/params.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "transforms/core/text.hpp"
#include "transforms/syntax/tree/source.hpp"

namespace migrate {
namespace {

const Node& of_kind(const Node& node, Kind kind, std::string_view what) {
  if (node && (node.resolved().kind != kind || node.is_null())) {
    throw CatalogError(node, fmt::format("\"{}\" must be {}", node.key(), what));
  }
  return node;
}

}  // namespace

CatalogError::CatalogError(const Node& where, const std::string& what)
    : std::runtime_error(where ? fmt::format("{}: {}", place_text(locate(where)), what) : what) {}

std::string unknown_name(std::string_view what, std::string_view typed,
                         const std::vector<std::string>& choices) {
  const std::string meant = nearest(typed, choices);
  return fmt::format("unknown {} \"{}\"{}", what, typed,
                     meant.empty() ? "" : fmt::format("; did you mean \"{}\"?", meant));
}

Params::Params(const Node& map) : map_(&map) {
  entries_.reserve(map.size());
  for_each_entry(map, [&](const Node& entry) { entries_.emplace_back(entry.key(), &entry); });
}

Params::Params(const Node& map, std::initializer_list<std::string_view> keys) : Params(map) {
  if (map && !map.is_map()) throw CatalogError(map, "expected a map");
  for (const Node& entry : map) {
    const std::string_view name = entry.key();
    if (std::ranges::none_of(keys, [&](auto key) { return same_name(key, name); }))
      throw CatalogError(entry, unknown_name("key", name, {keys.begin(), keys.end()}));
    if (const Node& last = (*this)[name]; &last != &entry)
      throw CatalogError(last, fmt::format("\"{}\" is given twice", name));
  }
}

const Node& Params::operator[](std::string_view key) const {
  const auto found = std::find_if(entries_.rbegin(), entries_.rend(),
                                  [&](const auto& entry) { return same_name(entry.first, key); });
  return found == entries_.rend() ? Node::missing() : *found->second;
}

VersionRange read_interval(std::string_view text, const Node& where) {
  if (const auto range = VersionRange::parse_interval(text)) return *range;
  throw CatalogError(where, "expected a range of releases such as v1.4..v1.12");
}

const Node& Params::required(std::string_view key) const {
  if (!has(key)) throw CatalogError(*map_, fmt::format("\"{}\" is missing", key));
  return (*this)[key];
}

std::string_view Params::text(std::string_view key) const {
  return of_kind(required(key), Kind::Scalar, "text").text();
}

std::string_view Params::text_or(std::string_view key, std::string_view fallback) const {
  return has(key) ? text(key) : fallback;
}

std::vector<std::string_view> Params::texts(std::string_view key) const {
  const Node& node = (*this)[key];
  if (node && !node.is_list()) return {text(key)};
  std::vector<std::string_view> all;
  for (const Node& item : node) {
    if (!item.is_scalar()) throw CatalogError(item, fmt::format("\"{}\" must list text", key));
    all.push_back(item.text());
  }
  return all;
}

const Node& Params::list(std::string_view key) const {
  return of_kind((*this)[key], Kind::List, "a list");
}

const Node& Params::map(std::string_view key) const {
  return of_kind((*this)[key], Kind::Map, "a map");
}

bool Params::flag(std::string_view key) const { return choice(key, {"false", "true"}) == 1; }

Version Params::version(std::string_view key) const {
  if (const auto version = Version::parse(text(key))) return *version;
  throw CatalogError(required(key), fmt::format("\"{}\" must be a release such as v1.18", key));
}

std::vector<Version> Params::versions(std::string_view key) const {
  std::vector<Version> versions;
  for (const Node& item : list(key)) {
    const std::optional<Version> version = Version::parse(item.text());
    if (!version) throw CatalogError(item, "expected a release such as v1.18.2");
    versions.push_back(*version);
  }
  return versions;
}

std::size_t Params::choice(std::string_view key,
                           std::initializer_list<std::string_view> choices) const {
  const auto* chosen = std::find(choices.begin(), choices.end(), text_or(key, *choices.begin()));
  if (chosen != choices.end()) return static_cast<std::size_t>(chosen - choices.begin());
  throw CatalogError(required(key), fmt::format("\"{}\" must be one of {}", key,
                                                fmt::join(choices.begin(), choices.end(), ", ")));
}

}  // namespace migrate
