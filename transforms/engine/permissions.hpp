#pragma once

#include <vector>

#include "transforms/catalog/selection.hpp"
#include "transforms/engine/pending/pending_results.hpp"
#include "transforms/model/results.hpp"

namespace migrate {

/// The files that are left alone although there is something to say about them, in path order.
std::vector<Skipped> list_skipped(const PendingResults& pending);

/// Withholds the fixes that a pass has blocked, and those that their rule's timing or their risk
/// does not allow in this run.
void withhold_unpermitted(PendingResults& pending, const Selection& selection);

/// Withholds each change that needs an edit in a file that may not be written.
void withhold_unwritable(PendingResults& pending);

}  // namespace migrate
