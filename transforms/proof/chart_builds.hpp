#pragma once

#include <memory>
#include <vector>

#include "transforms/proof/build.hpp"
#include "transforms/views/index.hpp"

namespace migrate::proof {

/// The local charts that read one of some files, each with its defaults, its own further values
/// files and every set of values that the repository binds to it.
struct ChartBuilds {
  /// Searches the repository once more, but only if `index` gives cause to.
  ChartBuilds(const Index& index, Repository& repository, const Paths& paths);

  /// The files that may bind values to a chart. The builds point into it.
  std::unique_ptr<Index> bindings;
  std::vector<Build> builds;
};

}  // namespace migrate::proof
