#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace migrate::cli {

/// The values are the descriptors.
enum class Stream : std::uint8_t { In, Out, Err };

bool is_terminal(Stream stream);
/// Writes at once, unbuffered. A closed pipe ends the program quietly; any other failure on
/// standard output throws std::system_error.
void print(Stream stream, std::string_view text);
/// All of standard input.
std::string read_input();
/// The next line of standard input without its line break. Empty at the end of input.
std::optional<std::string> read_input_line();

}  // namespace migrate::cli
