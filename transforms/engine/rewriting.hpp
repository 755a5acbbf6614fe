#pragma once

#include <vector>

#include "transforms/edit/render/render.hpp"
#include "transforms/engine/pending/pending_results.hpp"
#include "transforms/model/results.hpp"

namespace migrate {

/// Renders and verifies every file that the pending changes edit. Changes that fail are withheld,
/// in all their files, and the others are left in `changes`. Sorted by path.
std::vector<Rewrite> rewrite_or_withhold(PendingResults& pending,
                                         std::vector<std::vector<Fix*>>& changes);

/// Renders these changes, sorted by path. Throws Refusal if any fails.
std::vector<Rewrite> rewrite(const std::vector<std::vector<Fix*>>& changes, Verify verify);

}  // namespace migrate
