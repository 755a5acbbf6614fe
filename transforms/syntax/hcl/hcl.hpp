#pragma once

#include <string_view>

#include "transforms/core/text_edit.hpp"
#include "transforms/syntax/node.hpp"

namespace migrate {

class Draft;

/// Fills `region` with one root map, and its comments. Throws SyntaxError.
///
/// A block is a map with one more map inside for each label, so keys repeat. Objects are maps, and
/// tuples and the arguments of a call are lists. An expression that is more than a literal or a
/// call is an `unseen` scalar that holds its own text.
void parse_hcl(Region& region);

/// The name of the function that `node` calls, or "".
std::string_view hcl_function(const Node& node);

/// The edits that take the entries that `draft` removed out of `collection`. Changed scalars are
/// not its concern. Throws Refusal for anything else.
TextEdits print_hcl_removals(const Node& collection, const Draft& draft);

}  // namespace migrate
