#pragma once

#include <vector>

#include "transforms/edit/render/render.hpp"
#include "transforms/engine/pending_results.hpp"
#include "transforms/model/results.hpp"

namespace migrate {

/// Renders and verifies every file that the open proposals edit. Proposals that fail are withheld,
/// in all their files. Sorted by path.
std::vector<Rewrite> rewrite_or_withhold(Docket& docket);

/// Renders these proposals, sorted by path. Throws Refusal if any fails.
std::vector<Rewrite> rewrite(const std::vector<const Proposal*>& proposals, Verify verify);

}  // namespace migrate
