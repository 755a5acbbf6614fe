#include "transforms/core/encoding.hpp"

#include <utf8cpp/utf8.h>

#include <array>
#include <iterator>

namespace migrate {
namespace {

constexpr std::array<std::string_view, 4> kMarks = {"", "\xEF\xBB\xBF", "\xFF\xFE", "\xFE\xFF"};

std::string_view mark_of(Encoding encoding) {
  return kMarks.at(static_cast<std::size_t>(encoding));
}

bool is_utf16(Encoding encoding) {
  return encoding == Encoding::Utf16Le || encoding == Encoding::Utf16Be;
}

}  // namespace

Encoding encoding_of(std::string_view bytes) {
  for (const Encoding encoding : {Encoding::Utf8Bom, Encoding::Utf16Le, Encoding::Utf16Be}) {
    if (bytes.starts_with(mark_of(encoding))) return encoding;
  }
  return Encoding::Bytes;
}

bool is_binary(std::string_view bytes) {
  constexpr std::size_t kSniffed = 8000;
  return !is_utf16(encoding_of(bytes)) &&
         bytes.substr(0, kSniffed).find('\0') != std::string_view::npos;
}

std::optional<std::string> decode(std::string bytes, Encoding encoding) {
  bytes.erase(0, mark_of(encoding).size());
  if (!is_utf16(encoding)) return bytes;
  if (bytes.size() % 2 != 0) return {};
  const std::size_t high = encoding == Encoding::Utf16Le ? 1 : 0;
  std::u16string units;
  for (std::size_t i = 0; i < bytes.size(); i += 2) {
    units += static_cast<char16_t>(static_cast<unsigned char>(bytes[i + high]) * 256U +
                                   static_cast<unsigned char>(bytes[i + 1 - high]));
  }
  try {
    return utf8::utf16to8(units);
  } catch (const utf8::exception&) {
    return {};
  }
}

std::string encode(std::string text, Encoding encoding) {
  std::string bytes(mark_of(encoding));
  if (!is_utf16(encoding)) return std::move(text.insert(0, bytes));
  for (const char16_t unit : utf8::utf8to16(text)) {
    const auto low = static_cast<char>(unit % 256U);
    const auto high = static_cast<char>(unit / 256U);
    bytes += encoding == Encoding::Utf16Le ? std::string{low, high} : std::string{high, low};
  }
  return bytes;
}

std::string decode_base64(std::string_view text) {
  constexpr std::string_view kDigits =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string bytes;
  unsigned bits = 0;
  unsigned count = 0;
  for (const char c : text) {
    const std::size_t digit = kDigits.find(c);
    if (digit == std::string_view::npos) continue;
    bits = bits << 6U | static_cast<unsigned>(digit);
    count += 6;
    if (count < 8) continue;
    count -= 8;
    bytes += static_cast<char>(bits >> count);
  }
  return bytes;
}

}  // namespace migrate
