#pragma once

#include "transforms/catalog/selection.hpp"
#include "transforms/engine/pending/pending_results.hpp"
#include "transforms/views/index.hpp"

namespace migrate {

/// A file may look clean and still build something obsolete, because a chart's values, a named
/// template or a kustomize replacement brings that in. This runs the rules about flags and fields
/// with those filled in, and reports what nothing else has found at the place that it comes from.
void report_filled_values(Index& index, const Selection& selection, PendingResults& pending);

}  // namespace migrate
