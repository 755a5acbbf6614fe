#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace migrate::cli {

/// One line that cannot drive a terminal: control characters, marks that reorder text and bytes
/// that are not UTF-8 are spelled out. Tabs stay.
std::string printable(std::string_view text);
/// The same for several lines, whose line feeds stay.
std::string printable_lines(std::string_view text);

/// Printable lines that start with `indent` and fit `width` columns where they can.
std::string wrap(std::string_view text, std::string_view indent, std::size_t width = 80);
/// The same, with a label of the indent's length before the first line.
std::string wrap_labelled(std::string_view label, std::string_view text, std::size_t width = 80);

/// `1 file`, `2 files`.
std::string counted(std::size_t count, std::string_view noun);
/// `a, b and 3 more`, with at most `most` items named.
std::string first_few(const std::vector<std::string>& items, std::size_t most);
/// One word for a POSIX shell.
std::string shell_quoted(std::string_view word);

/// Text in which Markdown sees nothing but `code`. It must not start a line.
std::string markdown_text(std::string_view text);
std::string markdown_code(std::string_view text);
std::string markdown_fence(std::string_view language, std::string_view lines);

}  // namespace migrate::cli
