#pragma once

#include "transforms/engine/pending/pending_results.hpp"

namespace migrate {

/// An object and its patches are built into one, so a rule that needs a person in one of them makes
/// no edit in the others. Returns whether this withheld a fix.
bool withhold_with_other_layers(PendingResults& pending);

}  // namespace migrate
