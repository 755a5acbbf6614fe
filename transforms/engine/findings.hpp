#pragma once

#include <vector>

#include "transforms/engine/pending/pending_results.hpp"
#include "transforms/model/results.hpp"

namespace migrate {

/// What users see of a run.
struct Results {
  std::vector<Finding> findings;
  std::vector<Change> changes;
  /// The fixes of each change.
  std::vector<std::vector<Fix*>> fixes;
};

/// Keeps the diagnostics in files that are in scope, each once, in path order.
/// `extra` are findings in files that were never parsed.
Results to_results(const PendingResults& pending, std::vector<std::vector<Fix*>> changes,
                   std::vector<Finding> extra);

}  // namespace migrate
