#pragma once

#include "transforms/syntax/tree/node.hpp"

namespace migrate {

/// Adds the simple commands in `part` of the region to its roots, those inside substitutions and
/// array assignments too. Grammar above that level (`if`, pipes, functions) only separates
/// commands. Throws SyntaxError for a quote or substitution that is never closed.
void parse_commands(Region& region, Span part);

/// Fills a region of any script language. In a Makefile, a Dockerfile or a unit, a line that does
/// not parse is left out. The JSON form of a Dockerfile instruction is a scalar root keyed by it.
void parse_script(Region& region);

}  // namespace migrate
