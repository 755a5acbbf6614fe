#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "transforms/core/text_edit.hpp"

namespace migrate::diff {

/// The lines of a text with their line breaks. Only LF ends a line, as in git.
std::vector<std::string_view> lines_of(std::string_view text);

/// The line that holds `offset`, without its line break. Of a very long line, the part near it.
Span line_around(std::string_view text, std::size_t offset);

/// The same change as replacements of whole lines, as few lines as possible, no two of them
/// touching. Only text near the edits is compared, so the size of the file does not matter.
TextEdits changed_blocks(std::string_view text, const TextEdits& edits);

}  // namespace migrate::diff
