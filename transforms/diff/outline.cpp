#include "transforms/diff/outline.hpp"

#include <algorithm>

#include "transforms/core/text.hpp"

namespace migrate::diff {
namespace {

/// What may stand on a line before its first key: list dashes, a brace, the mark of a comment.
constexpr std::string_view kBeforeEntry = " \t-{#";

bool is_any_of(char c, std::string_view choices) { return choices.find(c) != npos; }
bool is_quote(char c) { return c == '"' || c == '\''; }
bool is_name_byte(char c) { return is_identifier(c) || is_any_of(c, "-./"); }

std::size_t skip(std::string_view text, std::size_t at, std::string_view bytes) {
  return std::min(text.find_first_not_of(bytes, at), text.size());
}

std::size_t skip_back(std::string_view text, std::size_t at, std::string_view bytes) {
  return text.substr(0, at).find_last_not_of(bytes) + 1;
}

/// Just past the quote that closes a string whose text starts at `at`.
std::size_t end_of_string(std::string_view text, std::size_t at, char quote) {
  while (at < text.size() && text[at] != quote) at += text[at] == '\\' && quote == '"' ? 2 : 1;
  return std::min(at + 1, text.size());
}

}  // namespace

Span Outline::name_at(std::size_t offset) const {
  Span name(offset, offset);
  while (is_name_byte(char_at(text_, std::size_t{name.begin} - 1))) --name.begin;
  while (is_name_byte(char_at(text_, name.end))) ++name.end;
  return name;
}

Span Outline::value_of(Span name) const {
  const std::size_t sign = skip(text_, name.end, "\\\"'] \t");
  const std::string_view rest = text_.substr(sign);
  const std::size_t column = column_of(name.begin);
  const bool is_assigned = rest.starts_with(":=") || rest.starts_with("?=") ||
                           (rest.starts_with('=') && !rest.starts_with("=="));
  if (is_assigned) {
    const std::size_t begin = skip_blanks(text_, text_.find('=', sign) + 1);
    const char quote = char_at(text_, std::size_t{name.begin} - 1);
    if (is_quote(quote) && sign == name.end) return {begin, end_of_string(text_, begin, quote)};
    const std::size_t end = end_of_inline_value(begin, false);
    // In a file of variables the value is the rest of the line, but a command has flags there.
    if (column == npos || contains(Span(end, line_end(text_, end)).of(text_), " -")) {
      return {begin, end};
    }
    return {begin, line_end(text_, end)};
  }
  // Without a blank or a quote beside it, a colon is part of an image's name or a URL.
  if (rest.starts_with(':') && (sign > name.end || !is_identifier(char_at(rest, 1)))) {
    const std::size_t begin = skip_blanks(text_, sign + 1);
    return {begin,
            column == npos ? end_of_inline_value(begin, true) : end_of_lines_below(begin, column)};
  }
  if (!name.of(text_).starts_with("--")) return {};
  // A flag's value is the next word, which may be the next item of a list.
  std::size_t begin = skip(text_, name.end, "\\\"', \t\r\n");
  const bool is_item = text_.substr(begin).starts_with("- ");
  if (is_item) begin = skip(text_, begin + 1, "\"' ");
  if (char_at(text_, begin) == '-') return {};
  if (is_quote(text_[begin - 1])) --begin;
  return {begin, end_of_inline_value(begin, is_item)};
}

std::size_t Outline::end_of_inline_value(std::size_t begin, bool takes_blanks) const {
  const bool is_collection = is_any_of(char_at(text_, begin), "{[");
  std::size_t depth = 0;
  std::size_t at = begin;
  while (at < text_.size()) {
    const char c = text_[at];
    const bool ends_item = c == ',' && is_any_of(char_at(text_, at + 1), " \"\\");
    if (is_break(c) && (depth == 0 || !is_collection)) break;
    if (depth == 0 && (takes_blanks ? ends_item : is_blank(c))) break;
    if (is_quote(c) && (at == begin || depth > 0 || is_any_of(text_[at - 1], "='\""))) {
      at = end_of_string(text_, at + 1, c);
      continue;
    }
    if (is_any_of(c, "{[(")) ++depth;
    if (is_any_of(c, "}])") && depth > 0) --depth;
    at += c == '\\' && !is_break(char_at(text_, at + 1)) ? 2 : 1;
  }
  return std::min(at, text_.size());
}

bool Outline::opens_block(std::size_t value) const {
  return is_break(char_at(text_, skip(text_, value, "{[ ")));
}

std::size_t Outline::content_of(std::size_t line) const { return skip(text_, line, kBeforeEntry); }

Span Outline::key_of_line(std::size_t line) const {
  const Span key = name_at(skip(text_, content_of(line), "\"'"));
  const std::size_t sign = skip(text_, key.end, "\"'");
  return char_at(text_, sign) == ':' && is_space(char_at(text_, sign + 1)) ? key : Span{};
}

std::string_view Outline::key_of_value(std::size_t offset) const {
  const std::size_t value = skip_back(text_, offset, "\\\"' \t");
  if (!is_any_of(char_at(text_, value - 1), ":=")) return {};
  return name_at(skip_back(text_, value - 1, "\\\"' \t")).of(text_);
}

std::size_t Outline::column_of(std::size_t name) const {
  if (is_quote(char_at(text_, name - 1))) --name;
  const std::size_t line = skip_back(text_, name, kBeforeEntry);
  const bool is_first = line == 0 || text_[line - 1] == '\n';
  return is_first && !contains(Span(line, name).of(text_), "{") ? name - line : npos;
}

std::size_t Outline::column_of_key(std::size_t value) const {
  const std::string_view key = key_of_value(value);
  return key.empty() ? npos : column_of(span_of(key, text_).begin);
}

/// Blank lines, comments and template actions stand at any indentation.
bool Outline::is_filler(std::size_t line) const {
  const std::string_view rest = text_.substr(skip_blanks(text_, line));
  return is_any_of(char_at(rest, 0), "\r\n#") || rest.starts_with("{{") || rest.starts_with("{%");
}

std::size_t Outline::end_of_lines_below(std::size_t offset, std::size_t column) const {
  std::size_t end = line_end(text_, offset);
  const bool is_open = opens_block(offset);
  std::size_t line = next_line(text_, end);
  for (; line < text_.size(); line = next_line(text_, line)) {
    const std::size_t first = skip_blanks(text_, line);
    const bool is_item = is_open && first - line == column && text_.substr(first).starts_with("- ");
    const bool is_below = first - line > column || is_item;
    if (!is_below && !is_filler(line)) break;
    if ((is_below || is_open) && first < line_end(text_, line)) end = line_end(text_, line);
  }
  bytes_read_ += line - line_start(text_, offset);
  return end;
}

Span Outline::entry_at(Span name) const {
  const std::size_t line = line_start(text_, name.begin);
  return {name.begin, end_of_lines_below(std::min<std::size_t>(name.end + 1, text_.size()),
                                         content_of(line) - line)};
}

Span Outline::map_around(std::size_t offset) const {
  std::size_t first = line_start(text_, offset);
  const std::size_t column = content_of(first) - first;
  const auto belongs = [&](std::size_t line, std::size_t start) {
    if (text_.substr(skip_blanks(text_, line)).starts_with("---")) return start - line > column + 3;
    return start - line >= column || is_filler(line);
  };
  std::size_t end = next_line(text_, offset);
  while (end < text_.size() && belongs(end, skip_blanks(text_, end))) end = next_line(text_, end);
  // The line with the map's dash or brace is its first.
  while (first > 0 && belongs(first, skip_blanks(text_, first))) {
    const std::size_t above = line_start(text_, first - 1);
    if (!belongs(above, content_of(above))) break;
    first = above;
  }
  bytes_read_ += end - first;
  return {first, end};
}

std::size_t Outline::end_of_base64(std::size_t offset) const {
  const auto end_of_run = [&](std::size_t at) {
    while (is_identifier(char_at(text_, at)) || is_any_of(char_at(text_, at), "+/=")) ++at;
    return at;
  };
  std::size_t end = end_of_run(offset);
  constexpr std::size_t kShortestFold = 40;
  while (is_break(char_at(text_, end)) && end - offset >= kShortestFold) {
    const std::size_t begin = skip_blanks(text_, next_line(text_, end));
    const std::size_t further = end_of_run(begin);
    if (further == begin || !(further == text_.size() || is_break(text_[further]))) break;
    offset = begin;
    end = further;
  }
  return end;
}

}  // namespace migrate::diff
