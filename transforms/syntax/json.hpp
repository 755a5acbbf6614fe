#pragma once

#include "transforms/syntax/tree/node.hpp"

namespace migrate {

/// Fills `region` with one root for each JSON value. Throws SyntaxError.
/// libyaml will not do: it rejects surrogate pairs, long keys and tabs, which JSON allows.
void parse_json(Region& region);

}  // namespace migrate
