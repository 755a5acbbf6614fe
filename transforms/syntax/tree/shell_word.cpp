#include "transforms/syntax/tree/shell_word.hpp"

#include "transforms/core/text.hpp"
#include "transforms/syntax/tree/template_actions.hpp"

namespace migrate {
namespace {

/// The end of the substitution or template action at `at`, or `at` itself.
std::size_t expansion_end(std::string_view text, std::size_t at) {
  if (text[at] == '`') return std::min(text.find('`', at + 1), text.size() - 1) + 1;
  if (!text.substr(at).starts_with("$(")) return action_end(text, at);
  std::size_t depth = 0;
  for (; at < text.size(); ++at) {
    if (text[at] == '(') ++depth;
    if (text[at] == ')' && --depth == 0) return at + 1;
  }
  return at;
}

}  // namespace

std::size_t continuation_at(std::string_view text, std::size_t offset) {
  if (char_at(text, offset) != '\\') return 0;
  if (char_at(text, offset + 1) == '\n') return 2;
  return text.substr(offset + 1).starts_with("\r\n") ? 3 : 0;
}

void decode_shell_word(std::string_view text, Span word, ScalarMap& map) {
  text = text.substr(0, word.end);
  Quoting quoting = Quoting::ShellBare;
  for (std::size_t at = word.begin, end = 0; at < text.size(); at = end) {
    const char c = text[at];
    const Quoting opens = c == '"' ? Quoting::ShellDouble : Quoting::ShellSingle;
    end = at + 1;
    if ((c == '"' || c == '\'') && (quoting == Quoting::ShellBare || quoting == opens)) {
      quoting = quoting == opens ? Quoting::ShellBare : opens;
      if (map.value().empty() && quoting == opens) map.copy({end, end}, quoting);
    } else if (quoting == Quoting::ShellSingle) {
      map.copy({at, end}, quoting);
    } else if (continuation_at(text, at) > 0) {
      end = at + continuation_at(text, at);
      map.add({at, end}, "", quoting);
    } else if (c == '\\' && end < text.size() &&
               (quoting == Quoting::ShellBare || contains("$`\"\\", text.substr(end, 1)))) {
      ++end;
      map.add({at, end}, text.substr(at + 1, 1), quoting);
    } else {
      end = std::max(end, expansion_end(text, at));
      map.copy({at, end}, quoting);
    }
  }
}

std::string shell_word(std::string_view text, bool whole) {
  // No file is named like a flag, so a star in its value expands to nothing else.
  const bool is_in_flag = !whole || (text.starts_with('-') && text.find('=') < text.find('*'));
  const bool is_plain = text.find_first_of(" \t\n\"'\\?[]<>|&;#") == npos &&
                        (is_in_flag || !contains(text, "*")) &&
                        (is_templated(text) || text.find_first_of("(){}") == npos);
  // A flag's value that is a variable must stay one word, whatever the variable holds.
  const std::size_t value = text.find('=') + 1;
  if (is_plain && whole && text.starts_with("--") && char_at(text, value) == '$') {
    return std::string(text.substr(0, value)) + '"' + std::string(text.substr(value)) + '"';
  }
  if (is_plain && !(whole && text.empty())) return std::string(text);
  if (is_templated(text)) return '"' + escape(text, Quoting::ShellDouble) + '"';
  return '\'' + escape(text, Quoting::ShellSingle) + '\'';
}

}  // namespace migrate
