#pragma once

#include <vector>

#include "transforms/catalog/selection.hpp"
#include "transforms/engine/pending_results.hpp"
#include "transforms/model/results.hpp"

namespace migrate {

/// The files that are left alone although there is something to say about them, in path order.
std::vector<Skipped> list_skipped(const PendingResults& pending);

/// Withholds the fixes that the run may not carry out: for their rule's timing, their risk, or
/// a file that may not be written.
void withhold_unpermitted(PendingResults& pending, const Selection& selection);

}  // namespace migrate
