#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "transforms/edit/draft.hpp"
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

}  // namespace migrate
