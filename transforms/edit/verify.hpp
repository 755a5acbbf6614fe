#pragma once

#include <vector>

#include "transforms/edit/draft.hpp"
#include "transforms/syntax/region.hpp"

namespace migrate {

/// Parses `text`, the region after `edits`, and returns the roots whose data is not what the draft
/// says it should be.
std::vector<const Node*> mismatched_roots(const Region& region, const Draft& draft,
                                          const TextEdits& edits, std::string_view text);

}  // namespace migrate
