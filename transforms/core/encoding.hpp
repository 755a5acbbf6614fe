#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace migrate {

/// How a file is stored. `Bytes` covers UTF-8 and whatever else agrees with ASCII.
enum class Encoding : std::uint8_t { Bytes, Utf8Bom, Utf16Le, Utf16Be };

/// Goes by the byte order mark alone.
Encoding encoding_of(std::string_view bytes);
/// Git's test, a NUL near the start, except that marked UTF-16 is text.
bool is_binary(std::string_view bytes);
/// The text without its mark, UTF-16 turned into UTF-8. Empty for malformed UTF-16.
std::optional<std::string> decode(std::string bytes, Encoding encoding);
std::string encode(std::string text, Encoding encoding);

/// Skips whatever is no digit of base64.
std::string decode_base64(std::string_view text);

}  // namespace migrate
