#include <algorithm>
#include <optional>
#include <string>

#include "transforms/core/text.hpp"
#include "transforms/syntax/shell/messages.hpp"
#include "transforms/syntax/shell/parser.hpp"
#include "transforms/syntax/tree/source.hpp"
#include "transforms/syntax/tree/template_actions.hpp"

namespace migrate {
namespace {

/// Whether a backtick, or a caret in cmd, joins the next line at `at`.
bool continues_line(std::string_view text, std::size_t at) {
  return (text[at] == '`' || text[at] == '^') && is_break(char_at(text, skip_blanks(text, at + 1)));
}

bool separates_commands(char c) { return std::string_view("\n;|&(){}").find(c) != npos; }

/// The end of the comment that starts at `at`, or `at` itself.
std::size_t comment_end(std::string_view text, std::size_t at) {
  if (text.substr(at, 2) == "<#") return std::min(text.find("#>", at), text.size() - 2) + 2;
  const bool is_remark =
      text.substr(at, 2) == "::" || equal_ignoring_case(text.substr(at, 4), "rem ");
  return text[at] == '#' || is_remark ? line_end(text, at) : at;
}

/// A quote that its line does not close is an ordinary character, so one apostrophe hides nothing.
std::size_t powershell_word_end(std::string_view text, std::size_t at) {
  while (at < text.size() && !is_space(text[at]) && !continues_line(text, at)) {
    if (const std::size_t end = action_end(text, at); end > at) {
      at = end;
    } else if (separates_commands(text[at])) {
      break;
    } else if (text[at] == '"' || text[at] == '\'') {
      const std::size_t close = text.find_first_of(text[at] == '"' ? "\"\n" : "'\n", at + 1);
      at = (char_at(text, close) == text[at] ? close : at) + 1;
    } else {
      ++at;
    }
  }
  return at;
}

void add_powershell_word(Region& region, std::optional<ChildAppender>& command, Span span) {
  Source& source = *region.source;
  std::string value(span.of(region.text));
  std::erase_if(value, [](char c) { return c == '"' || c == '\''; });
  if (!command) {
    command.emplace(source.make_node(region, Kind::List, Style::Block, span));
    region.roots.push_back(&command->parent());
    if (one_of(lowercase(value), {"write-host", "write-warning", "write-error", "throw"}))
      source.set_key(command->parent(), {}, kMessage);
  }
  Node& word = source.make_node(region, Kind::Scalar, Style::Word, span);
  source.set_value(word, value);
  command->add(word);
  command->parent().span.end = span.end;
}

}  // namespace

void parse_powershell(Region& region) {
  const std::string_view text = region.text;
  std::optional<ChildAppender> command;
  for (std::size_t at = 0, end = 0; at < text.size(); at = end) {
    if (continues_line(text, at)) {
      end = next_line(text, at);
    } else if (end = comment_end(text, at); end > at) {
      region.comments.emplace_back(at, end);
    } else if (end = powershell_word_end(text, at); end == at) {
      if (separates_commands(text[end++])) command.reset();
    } else if (one_of(Span(at, end).of(text), {"=", "RUN"})) {
      // A command follows an assignment's sign, and the instruction of a Dockerfile.
      command.reset();
    } else {
      add_powershell_word(region, command, {at, end});
    }
  }
}

}  // namespace migrate
