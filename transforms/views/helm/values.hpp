#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "transforms/views/setting.hpp"

namespace migrate {

class Index;
struct ChartRelease;

/// One layer of a Helm chart's values: a tree, or a run of `--set`-style assignments.
struct Values {
  /// The chart's name, or "" when nothing tells.
  std::string chart;
  /// The map that holds the chart's top-level keys. Null for assignments.
  const Node* tree = nullptr;
  /// Settings whose names are dotted paths.
  std::vector<Setting> assignments;

  /// The value at a dotted path. A list or map has a `value_node` that is one.
  std::vector<Setting> find(std::string_view path) const;
  /// The entries of the map at a dotted path, each named by its last key alone.
  std::vector<Setting> entries(std::string_view path) const;
};

/// Finds each file's chart releases, pulls in the files they name, and fills `Contents::values`.
void link_helm(Index& index);

}  // namespace migrate
