#pragma once

#include <cstddef>

#include "transforms/syntax/tree/source.hpp"

namespace migrate {

/// Whether this byte of the file is only for people to read: a comment, a sentence of Markdown, a
/// description, a banner that a script echoes.
bool is_prose(const Source& source, std::size_t offset);

/// Whether a trimmed line starts as a comment does, in any language.
bool starts_comment(std::string_view line);

}  // namespace migrate
