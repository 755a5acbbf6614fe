#pragma once

#include <string>
#include <string_view>

#include "transforms/syntax/tree/scalar_map.hpp"

namespace migrate {

/// Removes a word's quotes and escapes. Variables and substitutions stay as written.
void decode_shell_word(std::string_view text, Span word, ScalarMap& map);

/// `text` as a word or, without `whole`, as part of an unquoted one. Variables stay live.
std::string shell_word(std::string_view text, bool whole = true);

/// The length of the backslash and line break at `offset`, or 0.
std::size_t continuation_at(std::string_view text, std::size_t offset);

}  // namespace migrate
