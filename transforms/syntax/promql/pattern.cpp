#include "transforms/syntax/promql/pattern.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <utility>

#include "transforms/core/text.hpp"
#include "transforms/syntax/promql/lexer.hpp"

namespace migrate::promql {
namespace {

/// The end of the escape, class, group or character that starts at `at`.
std::size_t atom_end(std::string_view regex, std::size_t at) {
  std::size_t depth = 0;
  do {
    const char c = regex[at];
    if (c == '(') ++depth;
    if (c == ')' && depth > 0) --depth;
    if (c == '[') at = std::min(regex.find(']', at), regex.size());
    // Inside a PromQL string the backslash is usually doubled.
    if (c == '\\') at += char_at(regex, at + 1) == '\\' ? 2 : 1;
    ++at;
  } while (depth > 0 && at < regex.size());
  return std::min(at, regex.size());
}

std::vector<std::string_view> branches(std::string_view regex) {
  std::vector<std::string_view> found;
  std::size_t start = 0;
  for (std::size_t at = 0; at < regex.size(); at = atom_end(regex, at)) {
    if (regex[at] != '|') continue;
    found.push_back(regex.substr(start, at - start));
    start = at + 1;
  }
  found.push_back(regex.substr(start));
  return found;
}

/// What stands in a group, past its `?:` or flags.
std::string_view group_body(std::string_view group) {
  group.remove_prefix(1);
  if (group.ends_with(')')) group.remove_suffix(1);
  if (!group.starts_with('?')) return group;
  return group.substr(std::min(group.find_first_of(":>"), group.size() - 1) + 1);
}

std::string_view without_anchors(std::string_view regex) {
  if (regex.starts_with('^')) regex.remove_prefix(1);
  if (regex.ends_with('$')) regex.remove_suffix(1);
  return regex;
}

}  // namespace

Pattern Pattern::of_regex(std::string_view regex) {
  std::string plain;
  for (std::size_t at = 0; at < regex.size();) {
    const std::size_t placeholder = placeholder_length(regex.substr(at));
    plain += placeholder > 0 ? "(?:.*)" : regex.substr(at, 1);
    // Inside a PromQL string the backslash is doubled.
    at += placeholder > 0 ? placeholder : (regex.substr(at, 2) == "\\\\" ? 2 : 1);
  }
  static const auto anything = std::make_shared<RE2>(".*");
  Pattern pattern;
  pattern.expression_ =
      one_of(plain, {".*", "(?:.*)"}) ? anything : std::make_shared<RE2>(plain, RE2::Quiet);
  if (!pattern.expression_->ok()) pattern.expression_ = anything;
  return pattern;
}

Pattern Pattern::of_word(const Word& word) {
  if (word.templated) return of_regex(word.text);
  Pattern pattern;
  pattern.literal_ = word.text;
  return pattern;
}

Pattern Pattern::of_value(const Matcher& matcher) {
  return matcher.is_regex() ? of_regex(matcher.value.text) : of_word(matcher.value);
}

bool Pattern::may_match(std::string_view text) const {
  return expression_ == nullptr ? text == literal_
                                : RE2::FullMatch({text.data(), text.size()}, *expression_);
}

bool Pattern::matches_anything() const { return may_match("any_name") && may_match("x"); }

bool Pattern::has_fixed_start() const {
  std::string first(literal_);
  std::string last;
  if (expression_ != nullptr && !expression_->PossibleMatchRange(&first, &last, 1)) return false;
  return is_letter(char_at(first, 0)) && !matches_anything();
}

std::vector<std::string_view> alternatives(std::string_view regex) {
  const std::string_view bare = without_anchors(regex);
  const bool is_group = bare.starts_with('(') && atom_end(bare, 0) == bare.size();
  std::vector<std::string_view> found = branches(is_group ? group_body(bare) : bare);
  std::ranges::transform(found, found.begin(), without_anchors);
  return found;
}

}  // namespace migrate::promql
