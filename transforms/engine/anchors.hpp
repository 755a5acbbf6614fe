#pragma once

#include "transforms/engine/pending/pending_results.hpp"

namespace migrate {

/// Passes visit a shared value once for each route to it. Fixes that make the same edit become
/// one, and an edit that was not proposed on every route is withheld: it is wrong for some alias.
void link_shared_edits(PendingResults& pending);

}  // namespace migrate
