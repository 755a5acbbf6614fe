#pragma once

#include <string_view>
#include <utility>
#include <vector>

#include "transforms/model/value_test.hpp"
#include "transforms/views/builds/selector.hpp"
#include "transforms/views/helm/release.hpp"

namespace migrate {

/// A rule's `when`: paths in a release's values, and globs for what the layers merge to there.
class ReleaseConditions {
 public:
  /// Throws CatalogError.
  explicit ReleaseConditions(const Params& with);

  /// Maybe, where a variable or a template decides.
  Answer hold(const ChartRelease& release) const;

 private:
  std::vector<std::pair<std::string_view, ValueTest>> tests_;
};

}  // namespace migrate
