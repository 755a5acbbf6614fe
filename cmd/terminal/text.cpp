#include "cmd/terminal/text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <utf8cpp/utf8.h>

#include <algorithm>
#include <span>
#include <utility>

#include "transforms/core/text.hpp"

namespace migrate::cli {
namespace {

bool is_control(char32_t code) {
  const bool reorders = (code >= 0x2028 && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
  return (code < 0x20 && code != '\t') || (code >= 0x7F && code <= 0x9F) || reorders;
}

std::string spelled_out(char32_t code) {
  if (code == '\n') return "\\n";
  if (code == '\r') return "\\r";
  const auto number = static_cast<unsigned>(code);
  return code < 0x100 ? fmt::format("\\x{:02x}", number) : fmt::format("\\u{:04x}", number);
}

/// More backticks than any run of them in the text.
std::string backticks_around(std::string_view text, std::size_t least) {
  std::size_t run = 0;
  for (const char c : text) {
    run = c == '`' ? run + 1 : 0;
    least = std::max(least, run + 1);
  }
  std::string backticks(least, '`');
  return backticks;
}

std::string markdown_escaped(std::string_view text) {
  const std::string shown = printable(text);
  std::string escaped;
  for (std::size_t at = 0; at < shown.size(); ++at) {
    const std::string_view c(&shown[at], 1);
    const bool joins_words =
        c == "_" && is_letter(char_at(shown, at - 1)) && is_letter(char_at(shown, at + 1));
    if (contains("\\`*_[]|&~$", c) && !joins_words) escaped += '\\';
    escaped += c == "<" ? "&lt;" : c;
  }
  return escaped;
}

}  // namespace

std::string printable(std::string_view text) {
  std::string shown;
  const char* at = text.data();
  const char* end = at + text.size();
  while (at != end) {
    for (const char* invalid = utf8::find_invalid(at, end); at != invalid;) {
      const char* start = at;
      const char32_t code = utf8::unchecked::next(at);
      is_control(code) ? shown.append(spelled_out(code)) : shown.append(start, at);
    }
    if (at != end) shown += spelled_out(static_cast<unsigned char>(*at++));
  }
  return shown;
}

std::string printable_lines(std::string_view text) {
  std::string shown;
  for (const std::string_view line : split(text, '\n')) shown += printable(line) + '\n';
  shown.pop_back();
  return shown;
}

std::string wrap(std::string_view text, std::string_view indent, std::size_t width) {
  std::string lines;
  const std::string shown = printable_lines(trim(text));
  for (const std::string_view paragraph : split(shown, '\n')) {
    std::string line;
    for (const std::string_view word : split(paragraph, ' ')) {
      if (!line.empty() && indent.size() + line.size() + word.size() >= width) {
        lines.append(indent).append(std::exchange(line, "")) += '\n';
      }
      line.append(line.empty() ? "" : " ").append(word);
    }
    lines.append(line.empty() ? "" : indent).append(line) += '\n';
  }
  return lines;
}

std::string wrap_labelled(std::string_view label, std::string_view text, std::size_t width) {
  if (trim(text).empty()) return "";
  return wrap(text, std::string(label.size(), ' '), width).replace(0, label.size(), label);
}

std::string counted(std::size_t count, std::string_view noun) {
  if (count == 1) return fmt::format("1 {}", noun);
  return fmt::format("{} {}{}", count, noun, noun.ends_with('x') ? "es" : "s");
}

std::string first_few(const std::vector<std::string>& items, std::size_t most) {
  const std::size_t named = std::min(items.size(), most);
  return fmt::format("{}{}", fmt::join(std::span(items).first(named), ", "),
                     named < items.size() ? fmt::format(" and {} more", items.size() - named) : "");
}

std::string shell_quoted(std::string_view word) {
  const auto is_plain = [](char c) { return is_identifier(c) || contains("-./=,:@+", {&c, 1}); };
  if (!word.empty() && std::all_of(word.begin(), word.end(), is_plain)) return std::string(word);
  return '\'' + replace_all(word, "'", "'\\''") + '\'';
}

std::string markdown_text(std::string_view text) {
  const std::vector<std::string_view> parts = split(trim(text), '`');
  if (parts.size() % 2 == 0 || contains(text, "``")) return markdown_escaped(trim(text));
  std::string shown;
  for (std::size_t at = 0; at < parts.size(); ++at) {
    shown += at % 2 == 0 ? markdown_escaped(parts[at]) : markdown_code(parts[at]);
  }
  return shown;
}

std::string markdown_code(std::string_view text) {
  const std::string backticks = backticks_around(text, 1);
  return fmt::format("{0}{1}{2}{1}{0}", backticks, backticks.size() > 1 ? " " : "",
                     printable(text));
}

std::string markdown_fence(std::string_view language, std::string_view lines) {
  return fmt::format("{0}{1}\n{2}{3}{0}\n", backticks_around(lines, 3), language,
                     printable_lines(lines), lines.ends_with('\n') ? "" : "\n");
}

}  // namespace migrate::cli
