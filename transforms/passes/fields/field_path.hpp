#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "transforms/edit/draft.hpp"

namespace migrate {

/// A way down from some node: `spec.rules[].name`. `[]` is each item of a list, `*` each entry of a
/// map, `'a.b/c'` a key with dots, and `.` the node itself.
struct FieldPath {
  std::vector<std::string> keys;

  /// One path for each choice in braces, as in `{init,join}Configuration`. Throws CatalogError.
  static std::vector<FieldPath> read(const Node& where, std::string_view text);
  /// Reads a scalar or a list of them.
  static std::vector<FieldPath> read_all(const Node& paths);

  std::string text() const;
  /// Whether it names one place, so that something can be moved from it or written to it.
  bool is_single() const;
};

constexpr std::string_view kEachItem = "[]";
constexpr std::string_view kEachEntry = "*";

/// Follows paths through a draft.
struct FieldFinder {
  const Draft* draft = nullptr;
  bool any_case = false;
  /// Told of each node that the path passes, and of how many keys led there.
  std::function<void(const Node&, std::size_t depth, bool found)> on_the_way;

  /// The entries with this key: several where a template's branches repeat it.
  std::vector<const Node*> entries(const Node& map, std::string_view key) const;
  std::vector<const Node*> find(const Node& from, const FieldPath& path) const;
};

}  // namespace migrate
