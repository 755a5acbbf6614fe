#pragma once

#include <string_view>

#include "transforms/syntax/tree/node.hpp"

namespace migrate {

/// Fills `region` with one root map, and its comments. Throws SyntaxError.
///
/// A block is a map with one more map inside for each label, so keys repeat. Objects are maps, and
/// tuples and the arguments of a call are lists. An expression that is more than a literal or a
/// call is an `template_filled` scalar that holds its own text.
void parse_hcl(Region& region);

/// The name of the function that `node` calls, or "".
std::string_view hcl_function(const Node& node);

}  // namespace migrate
