#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <vector>

#include "transforms/passes/go/upgrade_table.hpp"
#include "transforms/views/go/code.hpp"

namespace migrate::go {

/// How one call loses arguments.
struct Removal {
  std::vector<Span> spans;
  /// Why it cannot, or "".
  std::string obstacle;
};

/// Plans the calls of functions that lose arguments, given by the token of each function's name.
/// They are planned together because several may share the last uses of one variable.
std::map<std::size_t, Removal> drop_arguments(
    const Code& code, const std::map<std::size_t, const MovedSymbol*>& calls);

}  // namespace migrate::go
