#pragma once

#include <cstddef>

#include "transforms/syntax/tree/node.hpp"

namespace migrate {

/// Whether a continued command goes on past this line, as it does past a comment in a unit or a
/// Dockerfile. In the shell a comment ends it.
bool is_ignored_line(const Region& region, std::size_t line);

/// Adds the simple commands in `part` of the region to its roots, those inside substitutions and
/// array assignments too. Grammar above that level (`if`, pipes, functions) only separates
/// commands. Throws SyntaxError for a quote or substitution that is never closed.
void parse_commands(Region& region, Span part);

/// The same for a whole region of PowerShell or cmd, closely enough to find programs and flags.
void parse_powershell(Region& region);

/// Fills a region of any script language. In a Makefile, a Dockerfile or a unit, a line that does
/// not parse is left out. The JSON form of a Dockerfile instruction is a scalar root keyed by it.
void parse_script(Region& region);

}  // namespace migrate
