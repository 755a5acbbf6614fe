#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "transforms/syntax/tree/node.hpp"

namespace migrate {

/// What a reference at `offset` of a chart's template stands for in the chart's values files,
/// followed through `with`, `range` and variables. It has the missing node for a value that no file
/// sets, and for each item of a `range` that lacks it. Empty when that cannot be told.
std::vector<const Node*> values_of(const Region& region, std::size_t offset,
                                   std::string_view reference);

/// The same reference written from `.Values` down, with `*` for the items of a `range`; or "".
std::string values_path(const Region& region, std::size_t offset, std::string_view reference);

/// Whether an `if` or `with` around `offset` has found the operand `value` not to be empty.
bool is_checked(const Region& region, std::size_t offset, std::string_view value);

}  // namespace migrate
