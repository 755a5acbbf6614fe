#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include "transforms/core/span.hpp"

namespace migrate {

constexpr std::size_t npos = std::string_view::npos;

// ASCII only: users' text is bytes, whatever the locale says.
constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }
constexpr bool is_identifier(char c) { return is_letter(c) || is_digit(c) || c == '_'; }
constexpr bool is_blank(char c) { return c == ' ' || c == '\t'; }
constexpr bool is_break(char c) { return c == '\n' || c == '\r'; }
constexpr bool is_space(char c) { return is_blank(c) || is_break(c); }
constexpr char lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c + 32) : c; }

inline std::size_t find_text(std::string_view text, std::string_view part, std::size_t from = 0) {
  // `find` stops wherever the first byte is, which is slow if that is common. memmem skips ahead by
  // the part's length, but takes a while to start.
  const bool skipping_pays = text.size() >= from + 256 && part.size() >= 8 && part[0] >= 'a';
  if (!skipping_pays) return text.find(part, from);
  const void* found = ::memmem(text.data() + from, text.size() - from, part.data(), part.size());
  return found == nullptr ? npos
                          : static_cast<std::size_t>(static_cast<const char*>(found) - text.data());
}
inline bool contains(std::string_view text, std::string_view part) {
  return find_text(text, part) != npos;
}
inline bool one_of(std::string_view text, std::initializer_list<std::string_view> choices) {
  return std::find(choices.begin(), choices.end(), text) != choices.end();
}
template <typename Range, typename Value>
bool has(const Range& range, const Value& value) {
  return std::find(range.begin(), range.end(), value) != range.end();
}
/// Unlike std::count_if, whose counter is wide, this compiles to a few vector instructions.
template <typename Test>
std::uint32_t count_bytes(std::string_view text, Test test) {
  std::uint32_t count = 0;
  for (const char c : text) count += test(c) ? 1 : 0;
  return count;
}
inline std::uint32_t count_line_feeds(std::string_view text) {
  return count_bytes(text, [](char c) { return c == '\n'; });
}
/// The byte at `offset`, or NUL past either end.
inline char char_at(std::string_view text, std::size_t offset) {
  return offset < text.size() ? text[offset] : '\0';
}

std::string lowercase(std::string_view text);
bool equal_ignoring_case(std::string_view a, std::string_view b);
/// `_` equals `-`, as in the names of flags.
inline bool same_name(std::string_view a, std::string_view b) {
  const auto dashed = [](char c) { return c == '_' ? '-' : c; };
  return std::ranges::equal(a, b, {}, dashed, dashed);
}
std::string_view trim(std::string_view text);
std::string replace_all(std::string_view text, std::string_view from, std::string_view to);
/// The pieces between separators, empty ones included, as views into `text`.
std::vector<std::string_view> split(std::string_view text, char separator);
/// Whether a name goes on before or after `word`: with a letter, digit or underscore, or with one
/// of `joiners`, such as "-", and then one of those.
bool continues_before(std::string_view text, Span word, std::string_view joiners = "");
bool continues_after(std::string_view text, Span word, std::string_view joiners = "");
/// The places where `word` is no part of a longer name.
std::vector<Span> find_word(std::string_view text, std::string_view word,
                            std::string_view joiners = "");
bool contains_word(std::string_view text, std::string_view word);
/// Shell-style matching: `*`, `?` and `[...]`.
bool glob_match(std::string_view pattern, std::string_view text);
template <typename Patterns>
bool any_glob_matches(const Patterns& patterns, std::string_view text) {
  return std::any_of(patterns.begin(), patterns.end(),
                     [&](std::string_view pattern) { return glob_match(pattern, text); });
}
/// The choice that `typed` most likely meant, or "" when none is close.
std::string nearest(std::string_view typed, const std::vector<std::string>& choices);

/// The start of the line that holds `offset`.
std::size_t line_start(std::string_view text, std::size_t offset);
/// The end of that line, before its LF or CRLF.
std::size_t line_end(std::string_view text, std::size_t offset);
/// The start of the following line, or the end of the text.
std::size_t next_line(std::string_view text, std::size_t offset);
/// The first offset from `offset` on that is neither space nor tab.
std::size_t skip_blanks(std::string_view text, std::size_t offset);
/// Whether only blanks stand before `offset` on its line.
bool starts_line(std::string_view text, std::size_t offset);
/// The line break in use at `offset`, for new lines to copy.
std::string_view line_break_at(std::string_view text, std::size_t offset);

/// The start of the first `---` line after `offset`, or the end of the text.
std::size_t document_end(std::string_view text, std::size_t offset);

}  // namespace migrate
