#include "transforms/passes/command_line/mention.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "transforms/core/text.hpp"
#include "transforms/views/commands/unparsed.hpp"

namespace migrate::flags {
namespace {

/// How far above a flag its program's name is looked for.
constexpr std::size_t kFlagRunBytes = 4096;

/// Whether `match` is the word itself, and neither a variable named after it nor the end of a
/// longer flag.
bool spells(std::string_view text, Span match, std::string_view word) {
  return text.substr(0, match.begin).ends_with("--") ||
         (match.of(text) == word && !continues_before(text, match, "-"));
}

/// Whether a line closes a template's condition.
bool ends_condition(std::string_view line) {
  return (contains(line, "{{") || contains(line, "{%")) && !contains(line, "--") &&
         (contains_word(line, "end") || contains_word(line, "endif"));
}

/// The line on which the unbroken run of flags around `match` starts. It is cut off at the match.
std::string_view head_of_run(std::string_view text, Span match) {
  std::string_view above =
      Span(match.end - std::min<std::size_t>(match.end, kFlagRunBytes), match.end).of(text);
  for (;;) {
    const std::size_t begin = line_start(above, above.size());
    if (!continues_flags(above.substr(begin))) return above.substr(begin);
    if (begin == 0) return {};
    above = above.substr(0, begin - 1);
  }
}

/// Whether the run of flags around `match` starts at one of the executables.
bool follows(std::string_view text, Span match, const Executables& executables) {
  const std::string_view head = head_of_run(text, match);
  return std::ranges::any_of(executables, [&](std::string_view name) {
    const std::size_t at = head.rfind(name);
    if (at == npos) return false;
    const std::string_view rest = head.substr(at + name.size());
    return rest.empty() || contains(" \t\r\"'`,]", rest.substr(0, 1));
  });
}

/// Whether the run's program stands in the last branch of a template, so that it is one of several.
bool follows_a_choice(std::string_view text, Span match) {
  const std::string_view head = head_of_run(text, match);
  if (head.empty()) return false;
  const std::size_t below = next_line(text, static_cast<std::size_t>(head.data() - text.data()));
  return below < match.begin && ends_condition(Span(below, line_end(text, below)).of(text));
}

}  // namespace

Mention mention_anywhere(const Rule& rule, std::string_view word, Executables keepers) {
  return {&rule, std::string(word),
          [word, keepers = std::move(keepers)](std::string_view text, Span match) {
            return spells(text, match, word) &&
                   (!follows(text, match, keepers) || follows_a_choice(text, match));
          }};
}

Mention mention_after(const Rule& rule, std::string_view word, Executables losers) {
  return {&rule, std::string(word),
          [word, losers = std::move(losers)](std::string_view text, Span match) {
            return spells(text, match, word) && follows(text, match, losers);
          }};
}

}  // namespace migrate::flags
