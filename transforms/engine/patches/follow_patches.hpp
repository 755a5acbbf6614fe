#pragma once

#include "transforms/engine/pending/pending_results.hpp"

namespace migrate {

/// Keeps every patch aimed at what it was aimed at, whichever rule edits its target.
///
/// A position in a patch depends on every item that comes or goes before it, so the fixes that
/// decide one position are linked, with its new value, into one change. Any choice among the
/// changes therefore builds. Where a patch cannot follow, the fixes are withheld.
void follow_patches(PendingResults& pending);

}  // namespace migrate
