#include "transforms/edit/render/command_printer.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <string>
#include <vector>

#include "transforms/core/text.hpp"
#include "transforms/edit/scalar_printer.hpp"
#include "transforms/syntax/parse.hpp"
#include "transforms/syntax/shell/parser.hpp"
#include "transforms/syntax/tree/shell_word.hpp"
#include "transforms/syntax/tree/source.hpp"
#include "transforms/syntax/tree/template_actions.hpp"

namespace migrate {
namespace {

/// Neighbouring children that left, and the newcomers that stand in their place. With none that
/// left, the span is empty and lies where the child before ends.
struct Run {
  Span span;
  std::vector<std::string> arrivals;
  bool is_first = false;
  /// Where the child before it that stays ends.
  std::size_t behind = 0;
  /// The child after it that stays, if any.
  const Node* next = nullptr;
};

/// `joins(a, b)` says whether nothing that must stay lies between two offsets.
template <typename Joins>
std::vector<Run> changed_runs(const Node& list, const Draft& draft, Joins joins) {
  std::vector<Run> runs;
  std::size_t end = list.span.begin;
  bool is_open = false;
  bool is_first = true;
  for (const Draft::Slot& slot : *draft.state(list)->slots) {
    if (slot.arrived && slot.left) continue;
    if (!slot.arrived && !slot.left) {
      if (is_open) runs.back().next = slot.node;
      end = slot.node->span.end;
      is_open = is_first = false;
      continue;
    }
    const bool is_apart = is_open && slot.left && !runs.back().span.empty() &&
                          !joins(runs.back().span.end, slot.node->span.begin);
    if (!is_open || is_apart)
      runs.push_back({.span = {end, end}, .is_first = is_first, .behind = end});
    is_open = true;
    Run& run = runs.back();
    if (slot.arrived) {
      run.arrivals.push_back(final_value(*slot.node, draft));
    } else {
      run.span = {run.span.empty() ? slot.node->span.begin : run.span.begin, slot.node->span.end};
    }
  }
  return runs;
}

std::size_t skip_continued_space(std::string_view text, std::size_t at) {
  for (at = skip_blanks(text, at); continuation_at(text, at) > 0;) {
    at = skip_blanks(text, at + continuation_at(text, at));
  }
  return at;
}

/// Goes back over blanks and continuations, to the end of whatever stands before `at`.
std::size_t end_of_previous(std::string_view text, std::size_t at) {
  while (at > 0) {
    if (is_blank(text[at - 1])) {
      --at;
    } else if (at >= 2 && continuation_at(text, at - 2) == 2) {
      at -= 2;
    } else if (at >= 3 && continuation_at(text, at - 3) == 3) {
      at -= 3;
    } else {
      break;
    }
  }
  return at;
}

/// What goes with removed words: the space before them, or their whole lines.
Span removal_span(std::string_view text, const Run& run) {
  const Span words = run.span;
  const std::size_t previous = end_of_previous(text, words.begin);
  const std::size_t after = skip_blanks(text, words.end);
  const bool has_next_on_line = run.next != nullptr && run.next->span.begin == after;
  if (has_next_on_line && (run.is_first || starts_line(text, words.begin))) {
    return {words.begin, after};
  }
  if (!starts_line(text, words.begin)) return {previous, words.end};
  const bool ends_line = after >= line_end(text, words.end) || text[after] == '#';
  // The elements of an array stand on lines that nothing continues.
  if (continuation_at(text, after) > 0 || (ends_line && starts_line(text, previous))) {
    const std::size_t line = line_start(text, words.begin);
    const bool ends_text = line > 0 && line_end(text, after) == text.size();
    return {ends_text ? line_end(text, line_start(text, line - 1)) : line, next_line(text, after)};
  }
  return {previous, ends_line ? line_end(text, words.end) : words.end};
}

/// Words that follow on the run's last line keep that line.
TextEdit removal(std::string_view text, const Run& run) {
  const Span span = removal_span(text, run);
  const std::size_t after = skip_blanks(text, run.span.end);
  if (run.next == nullptr || run.next->span.begin != after || span.end == after) return {span, ""};
  const std::size_t line = span.begin + line_start(span.of(text), span.size());
  const Span line_break(end_of_previous(text, line), skip_blanks(text, line));
  if (line == span.begin || line_break.begin == line) return {span, ""};
  return {{span.begin, after}, std::string(line_break.of(text))};
}

/// Whether the run ends a command, and only comment lines part it from the backslash before.
bool strands_backslash(const Region& region, const Run& run) {
  const std::string_view text = region.text;
  return run.next == nullptr && !run.is_first &&
         skip_blanks(text, run.span.end) >= line_end(text, run.span.end) &&
         continuation_at(text, skip_blanks(text, run.behind)) > 0 &&
         is_ignored_line(region, skip_continued_space(text, run.behind));
}

/// A template's `if` or `end` may touch a word, and must not go with it.
void refuse_control_actions(std::string_view words) {
  for (const Action& action : find_actions(words)) {
    if (action.is_control()) throw Refusal("a template's control action is part of it");
  }
}

/// Whether a command in a substitution is known to do nothing but print.
bool only_prints(std::string_view command) {
  const std::string_view program = command.substr(0, command.find_first_of(" \t)`"));
  // In a Makefile or a container, `$(NAME)` is a variable.
  const bool is_variable = !program.empty() && std::ranges::none_of(program, [](char c) {
    return c >= 'a' && c <= 'z';
  });
  return is_variable ||
         one_of(program, {"cat", "echo", "printf", "hostname", "date", "expr", "pwd", "basename",
                          "dirname", "head", "tail", "grep", "cut", "tr", "awk", "jq", "uname"});
}

/// `${A:=b}` assigns, `${A:?}` ends the script, and a substituted command may do anything.
void refuse_side_effects(std::string_view words, Language language) {
  static const RE2 effect(
      R"(\$\{\w+:?[=?]|\$\(\(.*(\+\+|--|[^=!<>]=[^=]).*\)\)|(\$\(|`)[^)`]*[^2]>)");
  static const RE2 command(R"((?:\$\(|[<>]\(|[|;&]) *([^\s(&|]\S*)|`([^`]+)`)");
  if (language != Language::Shell && language != Language::Dockerfile && language != Language::Make)
    return;
  re2::StringPiece rest(words.data(), words.size());
  bool has_effect = RE2::PartialMatch(rest, effect);
  std::string substituted;
  std::string quoted;
  const bool runs_commands = words.find_first_of("(`") != npos;
  while (runs_commands && RE2::FindAndConsume(&rest, command, &substituted, &quoted)) {
    const bool is_make_variable = language == Language::Make && substituted.ends_with(')');
    has_effect |= !is_make_variable && !only_prints(substituted + quoted);
  }
  if (has_effect) throw Refusal("its value also sets a variable, checks one or runs a command");
}

}  // namespace

TextEdits print_words(const Node& command, const Draft& draft) {
  const std::string_view text = command.region->text;
  const auto joins = [&](std::size_t a, std::size_t b) {
    return skip_continued_space(text, a) == b;
  };

  TextEdits edits;
  for (const Run& run : changed_runs(command, draft, joins)) {
    refuse_control_actions(run.span.of(text));
    refuse_side_effects(run.span.of(text), command.region->language);
    std::string words;
    for (const std::string& word : run.arrivals) words += ' ' + shell_word(word);
    if (words.empty()) {
      edits.push_back(removal(text, run));
      if (strands_backslash(*command.region, run))
        edits.push_back({{run.behind, line_end(text, run.behind)}, ""});
    } else if (run.is_first && run.span.empty()) {
      edits.push_back({run.span, words.substr(1) + ' '});
    } else {
      edits.push_back({run.span, run.span.empty() ? words : words.substr(1)});
    }
  }
  return edits;
}

TextEdits print_pieces(const Node& list, const Draft& draft) {
  const std::string separator(list_separator(*list.region->host));
  const Region* outer = list.region;
  while (outer->language == Language::List) outer = outer->host->region;
  TextEdits edits;
  for (Run& run : changed_runs(list, draft, [](std::size_t, std::size_t) { return true; })) {
    refuse_control_actions(run.span.of(list.region->text));
    refuse_side_effects(run.span.of(list.region->text), outer->language);
    std::string pieces;
    for (const std::string& piece : run.arrivals) pieces += separator + piece;
    if (!run.is_first) {
      edits.push_back({{run.behind, run.span.end}, pieces});
    } else if (run.next == nullptr) {
      edits.push_back({run.span, pieces.erase(0, separator.size())});
    } else {
      edits.push_back(
          {{run.span.begin, run.next->span.begin}, (pieces + separator).substr(separator.size())});
    }
  }
  return edits;
}

}  // namespace migrate
