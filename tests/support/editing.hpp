#pragma once

#include <string>

#include "tests/support/dice.hpp"
#include "transforms/edit/draft.hpp"
#include "transforms/edit/render/render.hpp"

namespace migrate::test {

Rendering render_verified(const Edits& edits);

/// Turns a map into a list of `name` and `value` pairs, as a conversion does.
void relist_as_pairs(const Node& map, Edits& edits);

/// A few edits of any kind in one region, which make sense together whatever its layout.
Edits random_edits(const Region& region, Dice& dice);

/// One line for each edit, for a failed test to show.
std::string describe(const Edits& edits);

Draft draft_of(const Edits& edits);

/// What `as_data` must give for a YAML or JSON region once the draft is printed.
std::string drafted_data(const Region& region, const Draft& draft);

}  // namespace migrate::test
