#pragma once

#include <vector>

#include "transforms/engine/pending_results.hpp"
#include "transforms/model/results.hpp"

namespace migrate {

/// The settled docket as users see it.
struct Results {
  std::vector<Finding> findings;
  std::vector<Change> changes;
  /// The fix behind each change.
  std::vector<const Fix*> fixes;
};

/// Keeps the diagnostics in files that are in scope, each once, in path order.
/// `extra` are findings in files that were never parsed.
Results to_results(const PendingResults& pending, std::vector<Finding> extra);

}  // namespace migrate
