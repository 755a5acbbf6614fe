#pragma once

#include "transforms/syntax/tree/node.hpp"

namespace migrate {

/// Fills `region` with one root for each document, masking template actions if it has to.
/// Throws SyntaxError.
void parse_yaml(Region& region);

}  // namespace migrate
