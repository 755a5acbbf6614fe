#pragma once

#include <optional>
#include <vector>
#include "transforms/engine/patches/entry_changes.hpp"
#include "transforms/engine/pending/pending_results.hpp"

namespace migrate {

/// A rule that combines flags has to see them all, so it edits every layer of a container or none.
/// Returns the fixes of each such rule in each container, or nothing if this withheld one.
std::optional<std::vector<Fixes>> fixes_across_layers(PendingResults& pending);

/// An object and its patches are built into one, so a rule that needs a person in one of them makes
/// no edit in the others. Returns whether this withheld a fix.
bool withhold_with_other_layers(PendingResults& pending);

}  // namespace migrate
