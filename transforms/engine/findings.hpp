#pragma once

#include <vector>

#include "transforms/engine/pending_results.hpp"
#include "transforms/model/results.hpp"

namespace migrate {

/// The settled docket as users see it.
struct Verdict {
  std::vector<Finding> findings;
  std::vector<Change> changes;
  /// The proposal behind each change.
  std::vector<const Proposal*> proposals;
};

/// Keeps the remarks in files that are in scope, each once, in path order.
/// `extra` are findings in files that were never parsed.
Verdict to_verdict(const Docket& docket, std::vector<Finding> extra);

}  // namespace migrate
