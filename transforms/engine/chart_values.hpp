#pragma once

#include "transforms/catalog/selection.hpp"
#include "transforms/engine/pending/pending_results.hpp"
#include "transforms/views/index.hpp"

namespace migrate {

/// A chart's template may look clean and still render something obsolete, because its values or a
/// named template bring that in. This runs the rules about flags and fields on the templates with
/// those filled in, and reports what nothing else has found at the place that it comes from.
void report_filled_templates(Index& index, const Selection& selection, PendingResults& pending);

}  // namespace migrate
