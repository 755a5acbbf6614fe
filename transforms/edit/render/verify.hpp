#pragma once

#include <vector>

#include "transforms/edit/draft.hpp"
#include "transforms/syntax/tree/node.hpp"

namespace migrate {

/// Parses what `edits` make of the region, and returns the roots whose data is not what the draft
/// says it should be. `touched` are the region's nodes that have a state in the draft. A document
/// in which only API versions were swapped cannot have changed shape, and is not parsed.
std::vector<const Node*> mismatched_roots(const Region& region,
                                          const std::vector<const Node*>& touched,
                                          const Draft& draft, const TextEdits& edits);

}  // namespace migrate
