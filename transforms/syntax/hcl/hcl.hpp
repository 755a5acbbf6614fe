#pragma once

#include "transforms/core/text_edit.hpp"
#include "transforms/syntax/region.hpp"

namespace migrate {

class Draft;

/// Fills `region` with one root map, and its comments. Throws SyntaxError.
void parse_hcl(Region& region);

/// The edits that take the entries that `draft` removed out of `collection`. Changed scalars are
/// not its concern. Throws Refusal for anything else.
TextEdits print_hcl_removals(const Node& collection, const Draft& draft);

}  // namespace migrate
