#pragma once

#include <initializer_list>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include <utility>
#include "transforms/core/version.hpp"
#include "transforms/core/version_range.hpp"
#include "transforms/syntax/tree/node.hpp"

namespace migrate {

/// A mistake in a rule file. The message starts with `file:line:`.
struct CatalogError : std::runtime_error {
  CatalogError(const Node& where, const std::string& what);
  using std::runtime_error::runtime_error;
};

/// Reads one map of a rule file, and throws CatalogError at the first mistake. In keys, `_` equals
/// `-`.
class Params {
 public:
  /// Takes any keys.
  explicit Params(const Node& map);
  /// Refuses any key but the given ones, suggesting the nearest.
  Params(const Node& map, std::initializer_list<std::string_view> keys);

  /// The entry, or the missing node.
  const Node& operator[](std::string_view key) const;
  bool has(std::string_view key) const { return static_cast<bool>((*this)[key]); }
  const Node& node() const { return *map_; }
  const Node& required(std::string_view key) const;

  std::string_view text(std::string_view key) const;
  std::string_view text_or(std::string_view key, std::string_view fallback) const;
  /// One scalar or a list of them. Empty when absent.
  std::vector<std::string_view> texts(std::string_view key) const;
  /// A list, or the missing node when absent.
  const Node& list(std::string_view key) const;
  /// A map, or the missing node when absent.
  const Node& map(std::string_view key) const;
  /// False when absent.
  bool flag(std::string_view key) const;
  Version version(std::string_view key) const;
  /// A list of release numbers. Empty when absent.
  std::vector<Version> versions(std::string_view key) const;
  /// The value's position among `choices`; 0 when absent.
  std::size_t choice(std::string_view key, std::initializer_list<std::string_view> choices) const;

 private:
  const Node* map_;
  std::vector<std::pair<std::string_view, const Node*>> entries_;
};

/// Reads a range of releases such as `v1.4..v1.12`. Throws CatalogError at `where`.
VersionRange read_interval(std::string_view text, const Node& where);

/// `unknown WHAT "typed"`, and the nearest choice if there is one.
std::string unknown_name(std::string_view what, std::string_view typed,
                         const std::vector<std::string>& choices);

}  // namespace migrate
