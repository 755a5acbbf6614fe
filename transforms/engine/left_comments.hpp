#pragma once

#include "transforms/engine/pending/pending_results.hpp"

namespace migrate {

/// The comment lines above a removed YAML entry stay, since they may be about more than that entry.
/// Gives the fix a note there, so that a person can decide.
void note_left_comments(PendingResults& pending);

}  // namespace migrate
