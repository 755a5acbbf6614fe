#pragma once

#include "transforms/edit/draft.hpp"

namespace migrate {

/// The edits that take the entries that `draft` removed out of `collection`. Changed scalars are
/// not its concern. Throws Refusal for anything else.
TextEdits print_hcl_removals(const Node& collection, const Draft& draft);

}  // namespace migrate
