#include "transforms/syntax/tree/yaml_scalar.hpp"

#include <utf8cpp/utf8.h>

#include <charconv>
#include <iterator>

#include "transforms/core/text.hpp"
#include "transforms/syntax/tree/node.hpp"

namespace migrate {
namespace {

std::uint32_t hex_value(std::string_view digits) {
  std::uint32_t value = 0;
  std::from_chars(digits.data(), digits.data() + digits.size(), value, 16);
  return value;
}

/// Decodes the escape at `at`, and returns its end.
std::size_t decode_escape(std::string_view text, std::size_t at, ScalarMap& map) {
  static constexpr std::string_view kNames = "0abtnvfreN_LP";
  static constexpr std::u32string_view kMeanings = {U"\0\a\b\t\n\v\f\r\x1b\x85\xa0\x2028\x2029",
                                                    13};
  const char name = char_at(text, at + 1);
  std::size_t end = std::min(at + 2, text.size());
  std::string decoded(1, name);
  std::optional<std::uint32_t> code;
  if (const std::size_t known = kNames.find(name); known != npos) code = kMeanings[known];
  if (const std::size_t width = std::string_view("xuU").find(name); width != npos) {
    const std::string_view digits = text.substr(end, std::size_t{2} << width);
    code = hex_value(digits);
    end += digits.size();
    if (*code / 0x400 == 0xD800 / 0x400 && text.substr(end, 2) == "\\u") {
      code = 0x10000 + (*code % 0x400 * 0x400) + (hex_value(text.substr(end + 2, 4)) % 0x400);
      end = std::min(end + 6, text.size());
    }
  }
  if (code) {
    decoded.clear();
    utf8::unchecked::append(*code, std::back_inserter(decoded));
  }
  map.add({at, end}, decoded, Quoting::Double);
  return end;
}

/// A run of white space stands for itself within a line. One line break folds to a space, and each
/// further one is a line break.
std::size_t decode_space(std::string_view text, std::size_t at, Quoting quoting, ScalarMap& map) {
  const bool escaped = text[at] == '\\';
  std::size_t end = at + (escaped ? 1 : 0);
  std::size_t breaks = 0;
  for (; is_space(char_at(text, end)); ++end) breaks += text[end] == '\n' ? 1 : 0;
  if (breaks == 0) {
    map.copy({at, end}, quoting);
  } else {
    map.add({at, end}, breaks == 1 && !escaped ? " " : std::string(breaks - 1, '\n'), quoting);
  }
  return end;
}

void decode_flow_scalar(std::string_view whole, Span inner, Quoting quoting, ScalarMap& map) {
  const std::string_view text = whole.substr(0, inner.end);
  map.copy({inner.begin, inner.begin}, quoting);
  for (std::size_t at = inner.begin; at < text.size();) {
    const bool is_escape = quoting == Quoting::Double && text[at] == '\\';
    if (is_space(text[at]) || (is_escape && is_break(char_at(text, at + 1)))) {
      at = decode_space(text, at, quoting, map);
    } else if (is_escape) {
      at = decode_escape(text, at, map);
    } else if (quoting == Quoting::YamlSingle && text.substr(at, 2) == "''") {
      map.add({at, at + 2}, "'", quoting);
      at += 2;
    } else {
      map.copy({at, at + 1}, quoting);
      ++at;
    }
  }
}

/// The indentation of a block scalar's lines. A template's own lines say nothing about it.
std::size_t block_margin(const Node& scalar, std::string_view header, Span body) {
  const std::string_view text = scalar.region->text;
  const std::size_t key = scalar.key_span.begin;
  const std::size_t outer = scalar.key_span.empty() ? 0 : key - line_start(text, key);
  if (const std::size_t digit = header.find_first_of("123456789"); digit != npos) {
    return outer + static_cast<std::size_t>(header[digit] - '0');
  }
  std::size_t margin = npos;
  for (std::size_t line = body.begin; line < body.end; line = next_line(text, line)) {
    const std::size_t first = std::min(text.find_first_not_of(' ', line), text.size());
    if (first == line_end(text, line)) continue;
    const bool is_action = !scalar.region->actions.empty() && text[first] == '{' &&
                           (char_at(text, first + 1) == '{' || char_at(text, first + 1) == '%');
    if (!is_action || margin == npos) margin = first - line;
    if (!is_action) break;
  }
  return margin;
}

/// Line breaks between two lines that start with text fold to a space; the others stay.
void decode_folded(std::string_view text, Span body, std::size_t margin, ScalarMap& map) {
  std::size_t gap = body.begin;
  std::size_t breaks = 0;
  bool folds = false;
  for (std::size_t line = body.begin; line < body.end; line = next_line(text, line)) {
    const std::size_t end = line_end(text, line);
    std::size_t begin = line;
    while (begin < end && begin - line < margin && text[begin] == ' ') ++begin;
    if (begin < end) {
      const bool joins = folds && !is_blank(text[begin]);
      const std::string between(breaks - (joins ? 1 : 0), '\n');
      if (breaks > 0) map.add({gap, begin}, joins && breaks == 1 ? " " : between, Quoting::None);
      map.add({begin, end}, Span(begin, end).of(text), Quoting::None);
      folds = !is_blank(text[begin]);
      gap = end;
      breaks = 0;
    }
    breaks += end < text.size() ? 1 : 0;
  }
  for (; breaks > 0; --breaks, gap = next_line(text, gap)) {
    map.add({gap, next_line(text, gap)}, "\n", Quoting::None);
  }
}

void decode_block_scalar(const Node& scalar, ScalarMap& map) {
  const std::string_view text = scalar.region->text;
  const std::string_view rest = text.substr(scalar.content);
  const std::string_view header = rest.substr(0, rest.find_first_not_of("|>+-123456789"));
  Span body(next_line(text, scalar.content), next_line(text, scalar.span.end));
  // The span stops at the last text; blank lines after it may still be part of the value.
  while (body.end < text.size() &&
         text.find_first_not_of(' ', body.end) >= line_end(text, body.end)) {
    body = {body.begin, next_line(text, body.end)};
  }
  const std::size_t margin = std::min(block_margin(scalar, header, body), body.size());
  if (scalar.style == Style::Literal) {
    map.copy_lines(body, std::string(margin, ' '));
  } else {
    decode_folded(text, body, margin, map);
  }
  const std::size_t text_size = map.value().find_last_not_of('\n') + 1;
  if (!contains(header, "+")) {
    map.truncate(text_size + (contains(header, "-") || text_size == 0 ? 0 : 1));
  }
}

}  // namespace

void decode_yaml_scalar(const Node& scalar, ScalarMap& map) {
  const std::string_view text = scalar.region->text;
  if (scalar.style == Style::Literal || scalar.style == Style::Folded) {
    decode_block_scalar(scalar, map);
  } else if (scalar.style == Style::Plain) {
    decode_flow_scalar(text, {scalar.content, scalar.span.end}, Quoting::None, map);
  } else {
    const Quoting quoting =
        scalar.style == Style::SingleQuoted ? Quoting::YamlSingle : Quoting::Double;
    decode_flow_scalar(text, {scalar.content + 1, scalar.span.end - 1}, quoting, map);
  }
}

bool is_plain_safe(std::string_view text, bool in_flow) {
  if (text.empty() || trim(text).size() != text.size() || text.back() == ':') return false;
  if (std::string_view(",[]{}#&*!|>'\"%@`").find(text.front()) != npos) return false;
  if (one_of(text.substr(0, 2), {"-", "- ", "?", "? "})) return false;
  if (in_flow && (text.front() == ':' || text.find_first_of(",[]{}?") != npos)) return false;
  return !contains(text, ": ") && !contains(text, " #") &&
         std::none_of(text.begin(), text.end(), [](char c) { return c >= 0 && c < ' '; });
}

bool reads_as_non_string(std::string_view text) {
  if (text.size() <= 5 && one_of(lowercase(text), {"", "~", "null", "true", "false", "yes", "no",
                                                   "on", "off", "y", "n", ".inf", ".nan"})) {
    return true;
  }
  if (text.starts_with('-') || text.starts_with('+')) text.remove_prefix(1);
  if (text.starts_with('0') && contains("xob", std::string(1, lower(char_at(text, 1))))) {
    return text.find_first_not_of("0123456789abcdefABCDEF_", 2) == npos;
  }
  return !text.empty() && (is_digit(text[0]) || (text[0] == '.' && is_digit(char_at(text, 1)))) &&
         text.find_first_not_of("0123456789_.eE+-") == npos &&
         std::count(text.begin(), text.end(), '.') <= 1;
}

}  // namespace migrate
