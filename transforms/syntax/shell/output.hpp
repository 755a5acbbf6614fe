#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "transforms/core/span.hpp"

namespace migrate {

/// If the line that starts at `line` begins what a program printed, such as a table, a log or help
/// text: the start of the first line after that. Otherwise `line`.
std::size_t end_of_output(std::string_view text, std::size_t line);

/// All such passages of a text, in order.
std::vector<Span> find_output(std::string_view text);

}  // namespace migrate
