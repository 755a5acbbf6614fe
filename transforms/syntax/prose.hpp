#pragma once

#include <cstddef>

#include "transforms/syntax/tree/source.hpp"

namespace migrate {

/// Whether this byte of the file only describes something, and so uses nothing: a comment, a
/// sentence, a description, a schema, a message that a program prints, or such output quoted in a
/// manual.
bool is_prose(const Source& source, std::size_t offset);

/// Whether a trimmed line starts as a comment does, in any language.
bool starts_comment(std::string_view line);

}  // namespace migrate
