#pragma once

#include <vector>

#include "transforms/edit/render/render.hpp"
#include "transforms/engine/pending_results.hpp"
#include "transforms/model/results.hpp"

namespace migrate {

/// Renders and verifies every file that the open fixes edit. Fixes that fail are withheld,
/// in all their files. Sorted by path.
std::vector<Rewrite> rewrite_or_withhold(PendingResults& pending);

/// Renders these fixes, sorted by path. Throws Refusal if any fails.
std::vector<Rewrite> rewrite(const std::vector<const Fix*>& fixes, Verify verify);

}  // namespace migrate
