#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "transforms/edit/draft.hpp"
#include "transforms/edit/json_tree.hpp"
#include "transforms/model/field_path.hpp"

namespace migrate {

/// Follows paths through a draft.
struct FieldFinder {
  const Draft* draft = nullptr;
  bool any_case = false;
  /// The entries of a chart's named templates count as those of the nodes that include them.
  bool follows_includes = false;
  /// Told of each node that the path passes, and of how many keys led there.
  std::function<void(const Node&, std::size_t depth, bool found)> on_the_way;

  /// The bodies of the named templates that write into this very node.
  std::vector<const Node*> included_in(const Node& node) const;
  /// The items of a list, or the entries of a map, whichever `kind` asks for.
  std::vector<const Node*> children(const Node& node, Kind kind) const;
  /// The entries with this key: several where a template's branches repeat it.
  std::vector<const Node*> entries(const Node& map, std::string_view key) const;
  std::vector<const Node*> find(const Node& from, const FieldPath& path) const;
  /// Where a patch's path leads, or the missing node. Any step into a list but a number means its
  /// first item.
  const Node& first(const Node& from, const FieldPath& path) const;
};

/// The keys that lead from `root` down to `node` in a draft, with `[]` for the item of a list.
FieldPath path_within(const Node& root, const Node& node, const Draft& draft = {});

/// The smallest object that has `value` at the keys. A key that picks items gives a list of one.
Json nested_in(std::span<const std::string> keys, const Json& value);

}  // namespace migrate
