#pragma once

#include <vector>

#include "transforms/engine/pending/pending_results.hpp"
#include "transforms/model/pass.hpp"

namespace migrate {

/// Reports what was not understood: files that could not be read, and mentions that lie neither in
/// prose, nor at a diagnostic, nor in a place that a pass has understood. A word that two rules
/// have found is reported once.
void report_unexplained(PendingResults& pending, const Selection& selection,
                        const std::vector<Mention>& mentions);

}  // namespace migrate
