#include "transforms/syntax/tree/template_actions.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <charconv>

#include "transforms/core/text.hpp"
#include "transforms/syntax/tree/template_blocks.hpp"

namespace migrate {
namespace {

using Role = Action::Role;

/// An opener that is not closed within this many bytes is ordinary text. It keeps the scan linear.
constexpr std::size_t kLongestAction = 4096;

std::size_t closer_end(std::string_view text, std::size_t from, std::string_view closer) {
  for (std::size_t at = from; at < text.size(); ++at) {
    if (text.substr(at).starts_with(closer)) return at + closer.size();
    std::size_t skipped = npos;
    if (text.substr(at).starts_with("/*")) {
      skipped = text.find("*/", at);
      if (skipped == npos) return npos;
    } else if (text[at] == '\\') {
      skipped = at + 1;
    } else if (text[at] == '`') {
      skipped = text.find('`', at + 1);
    } else if (text[at] == '"' || text[at] == '\'') {
      skipped = at + 1;
      while (skipped < text.size() && text[skipped] != text[at] && text[skipped] != '\n') {
        skipped += text[skipped] == '\\' ? 2 : 1;
      }
      if (char_at(text, skipped) != text[at]) skipped = npos;
    } else if (one_of(text.substr(at, 2), {"{{", "{%"}) && at > from) {
      return npos;
    }
    if (skipped != npos) at = skipped;
  }
  return npos;
}

std::size_t balanced_end(std::string_view text, std::size_t open, char closer) {
  std::size_t depth = 0;
  for (std::size_t at = open; at < text.size() && text[at] != '\n'; ++at) {
    if (text[at] == text[open]) ++depth;
    if (text[at] == closer && --depth == 0) return at + 1;
  }
  return npos;
}

bool is_assignment(std::string_view action) {
  std::size_t at = action.find('$') + 1;
  while (is_identifier(char_at(action, at))) ++at;
  const std::string_view rest = action.substr(skip_blanks(action, at));
  return rest.starts_with(":=") || rest.starts_with("= ");
}

Role ytt_role(std::string_view comment, bool alone) {
  if (!alone) return Role::Value;
  const std::string_view keyword = keyword_of(comment);
  if (char_at(comment, 2) != ' ' || contains(comment, "/end ")) return Role::Marker;
  if (one_of(keyword, {"if", "for", "def"})) return Role::Open;
  if (one_of(keyword, {"else", "elif"})) return Role::Branch;
  return keyword == "end" ? Role::Close : Role::Quiet;
}

/// A shell variable or substitution counts only where it is all of its line.
std::size_t lone_variable_end(std::string_view text, std::size_t at) {
  if (text[at] != '$' || !starts_line(text, at)) return at;
  std::size_t end = at + 1;
  while (is_identifier(char_at(text, end))) ++end;
  if (char_at(text, at + 1) == '(') end = balanced_end(text, at + 1, ')');
  return end != npos && skip_blanks(text, end) == line_end(text, at) ? end : at;
}

/// A manual leaves lines out with `...`. At the margin, it may also end a document.
std::size_t elision_end(std::string_view text, std::size_t at) {
  if (!text.substr(at).starts_with("...") || !starts_line(text, at)) return at;
  if (skip_blanks(text, at + 3) != line_end(text, at)) return at;
  const std::size_t next = text.find_first_not_of(" \t\r\n", at + 3);
  const bool is_last = next == npos || text.substr(next).starts_with("---");
  return is_last && at == line_start(text, at) ? at : at + 3;
}

/// Actions that share a line with nothing else write whole lines.
void promote_lone_actions(std::string_view text, std::vector<Action>& actions) {
  for (std::size_t first = 0, last = 0; first < actions.size(); first = ++last) {
    while (last + 1 < actions.size() &&
           skip_blanks(text, actions[last].span.end) == actions[last + 1].span.begin) {
      ++last;
    }
    const char after = char_at(text, skip_blanks(text, actions[last].span.end));
    if (!starts_line(text, actions[first].span.begin) || (after != '\0' && !is_break(after))) {
      continue;
    }
    for (std::size_t i = first; i <= last; ++i) {
      if (actions[i].role == Role::Value) actions[i].role = Role::Lines;
    }
  }
}

void fill(std::string& masked, Span span, char filler) {
  std::fill_n(masked.begin() + span.begin, span.size(), filler);
}

}  // namespace

std::string_view keyword_of(std::string_view action) {
  const std::size_t begin = std::min(action.find_first_not_of("-+~ \t\r\n", 2), action.size());
  std::size_t end = begin;
  while (is_identifier(char_at(action, end))) ++end;
  return Span(begin, std::min(std::max(end, begin + 1), action.size())).of(action);
}

bool is_template_comment(std::string_view action) {
  return action.starts_with("{#") || keyword_of(action) == "/";
}

Role role_of(std::string_view action) {
  if (action.starts_with('$') || action == "...") return Role::Value;
  const std::string_view keyword = keyword_of(action);
  if (is_template_comment(action)) return Role::Quiet;
  if (one_of(keyword, {"if", "range", "with", "define", "block"})) return Role::Open;
  if (one_of(keyword, {"else", "elif"})) return Role::Branch;
  if (action.starts_with("{{")) {
    if (keyword == "end") return Role::Close;
    if (keyword == "fail" || (keyword == "$" && is_assignment(action))) return Role::Quiet;
    return contains_word(action, "nindent") ? Role::Lines : Role::Value;
  }
  if (one_of(keyword, {"for", "macro", "raw", "filter", "call"})) return Role::Open;
  if (keyword.starts_with("end")) return Role::Close;
  return keyword == "include" ? Role::Value : Role::Quiet;
}

std::optional<Span> indent_width(std::string_view action) {
  static const re2::RE2 kLastCall(
      R"(\bn?indent(?:\s+|\((?:width=)?)(\d+)(?:[\s,)][^|]*)?(?:\|\s*trim\s*)?-?\}\}$)");
  re2::StringPiece digits;
  if (!re2::RE2::PartialMatch({action.data(), action.size()}, kLastCall, &digits)) return {};
  return span_of({digits.data(), digits.size()}, action);
}

std::optional<std::size_t> output_column(std::string_view text, Span span) {
  const std::string_view action = span.of(text);
  const std::size_t calls =
      find_word(action, "indent").size() + find_word(action, "nindent").size();
  if (calls == 0) {
    const std::size_t own = span.begin - line_start(text, span.begin);
    // At the margin, anything but data can bring an indentation of its own.
    const bool is_data = contains_word(action, "toYaml") && !action.starts_with("{{-");
    if ((own == 0 && !is_data) || action.starts_with("{{-")) return {};
    return own;
  }
  const std::optional<Span> digits = indent_width(action);
  std::size_t column = 0;
  if (calls > 1 || !digits) return {};
  std::from_chars(action.data() + digits->begin, action.data() + digits->end, column);
  return column;
}

std::size_t action_end(std::string_view text, std::size_t offset) {
  if (const char c = char_at(text, offset); c != '{' && c != '$' && c != '%') return offset;
  const std::string_view near = text.substr(offset, kLongestAction);
  std::size_t end = npos;
  if (near.starts_with("{{") || near.starts_with("${{")) {
    end = closer_end(near, near.find('{') + 2, "}}");
  } else if (near.starts_with("{%")) {
    end = closer_end(near, 2, "%}");
  } else if (near.starts_with("{#")) {
    if (const std::size_t close = near.find("#}"); close != npos) end = close + 2;
  } else if (near.starts_with("${") || near.starts_with("%{ ") || near.starts_with("%{~")) {
    end = balanced_end(near, 1, '}');
  }
  return end == npos ? offset : offset + end;
}

std::vector<Action> find_actions(std::string_view text) {
  std::vector<Action> actions;
  for (std::size_t at = text.find_first_of("{$%#."); at != npos;) {
    std::size_t end =
        std::max({action_end(text, at), lone_variable_end(text, at), elision_end(text, at)});
    if (end > at) {
      actions.push_back({{at, end}, role_of(Span(at, end).of(text))});
    } else if (text.substr(at).starts_with("#@") && (at == 0 || is_space(text[at - 1]))) {
      end = line_end(text, at);
      actions.push_back({{at, end}, ytt_role(Span(at, end).of(text), starts_line(text, at))});
    }
    at = text.find_first_of("{$%#.", std::max(end, at + 1));
  }
  promote_lone_actions(text, actions);
  link_blocks(actions);
  return actions;
}

void mask_actions(const std::vector<Action>& actions, std::string& masked) {
  for (const Action& action : actions) {
    if (masked[action.span.begin] == '#') continue;
    // In `{{ print "key:" | nindent 2 }} |`, the action writes a key.
    const bool writes_key = action.role == Role::Lines && starts_line(masked, action.span.begin) &&
                            char_at(masked, skip_blanks(masked, action.span.end)) == '|';
    fill(masked, action.span, action.role == Role::Value || writes_key ? 'x' : ' ');
    if (writes_key) masked[action.span.end - 1] = ':';
  }
  // Spaces would set the indentation of a block scalar that starts with such a line.
  std::size_t done = 0;
  for (const Action& action : actions) {
    if (action.span.begin < done) continue;
    const Span line(line_start(masked, action.span.begin), line_end(masked, action.span.end));
    if (trim(line.of(masked)).empty()) fill(masked, line, '\n');
    done = line.end;
  }
}

std::vector<Span> mask_alternatives(std::string_view text, std::span<const Action> actions,
                                    std::string& masked) {
  std::vector<Span> hidden;
  for (const Action& action : actions) {
    const bool is_alternative =
        action.role == Role::Branch ||
        (action.is_control() && keyword_of(action.span.of(text)) == "macro");
    const Action* closer = is_alternative ? closer_of(&action) : nullptr;
    if (closer == nullptr || (!hidden.empty() && action.span.begin < hidden.back().end)) continue;
    const Span branch(action.span.end, closer->span.begin);
    if (trim(branch.of(masked)).empty()) continue;
    hidden.push_back(branch);
    fill(masked, branch, contains(branch.of(text), "\n") ? '\n' : ' ');
  }
  return hidden;
}

std::span<const Action> actions_in(const Region& region, Span span) {
  const auto first =
      std::partition_point(region.actions.begin(), region.actions.end(),
                           [&](const Action& a) { return a.span.end <= span.begin; });
  const auto last = std::partition_point(first, region.actions.end(),
                                         [&](const Action& a) { return a.span.begin < span.end; });
  return {first, last};
}

}  // namespace migrate
