#pragma once

#include <cstddef>

#include "transforms/syntax/tree/source.hpp"

namespace migrate {

/// Whether this byte of the file is only for people to read: a comment, a sentence of Markdown, a
/// description, a banner that a script echoes.
bool is_prose(const Source& source, std::size_t offset);

}  // namespace migrate
