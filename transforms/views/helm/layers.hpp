#pragma once

#include <string_view>
#include <vector>

#include "transforms/views/helm/release.hpp"

namespace migrate {

/// One layer of a chart's values, seen with the layers that are installed along with it.
struct Layer {
  const Values* values = nullptr;
  std::vector<const ChartRelease*> releases;

  /// Whether another layer of one of its releases sets the path.
  bool is_set_elsewhere(std::string_view path) const;
  /// Whether a later layer sets the path in each of its releases.
  bool is_overridden(std::string_view path) const;
  /// A later layer that deletes or replaces the map around one of the paths and not the other, so
  /// that a value cannot move between them. Null if there is none.
  const Node* parting(std::string_view from, std::string_view to) const;
  /// Why it cannot be rewritten as a tree, or "".
  std::string_view obstacle() const;
};

/// The users' layers of a chart's values, those that another chart reads too included.
std::vector<Layer> layers_of(const HelmView& helm, std::string_view chart);

}  // namespace migrate
