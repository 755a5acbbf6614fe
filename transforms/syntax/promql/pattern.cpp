#include "transforms/syntax/promql/pattern.hpp"

#include <algorithm>
#include <utility>

#include "transforms/core/text.hpp"
#include "transforms/syntax/promql/lexer.hpp"

namespace migrate::promql {
namespace {

using Globs = std::vector<std::string>;

/// Past any of these sizes, a pattern is taken to match anything.
constexpr std::size_t kMostGlobs = 256;
constexpr std::size_t kLongestRegex = 4096;
constexpr std::size_t kDeepestGroup = 8;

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

Globs product(const Globs& heads, const Globs& tails) {
  if (heads.size() * tails.size() > kMostGlobs) return {"*"};
  Globs joined;
  for (const std::string& head : heads) {
    for (const std::string& tail : tails) joined.push_back(head + tail);
  }
  return joined;
}

Globs expand(std::string_view regex, std::size_t depth);

Globs expand_atom(std::string_view atom, std::size_t depth) {
  if (atom.starts_with('(')) return expand(group_body(atom), depth + 1);
  if (atom == "^" || atom == "$") return {""};
  return {atom.size() > 1 || one_of(atom, {".", "[", "*", "\\"}) ? "?" : std::string(atom)};
}

Globs expand_branch(std::string_view branch, std::size_t depth) {
  Globs globs{""};
  for (std::size_t at = 0; at < branch.size();) {
    const std::size_t placeholder = placeholder_length(branch.substr(at));
    const std::size_t end = placeholder > 0 ? at + placeholder : atom_end(branch, at);
    Globs atom = placeholder > 0 ? Globs{"*"} : expand_atom(branch.substr(at, end - at), depth);
    at = end;
    const char repeat = char_at(branch, at);
    if (repeat == '?') atom.emplace_back();
    if (repeat == '*' || repeat == '+') atom = {"*"};
    if (repeat == '{' && is_digit(char_at(branch, at + 1))) {
      atom = {"*"};
      at = std::min(branch.find('}', at), branch.size() - 1) + 1;
    }
    while (at < branch.size() && contains("*+?", branch.substr(at, 1))) ++at;
    globs = product(globs, atom);
  }
  return globs;
}

Globs expand(std::string_view regex, std::size_t depth) {
  if (depth > kDeepestGroup || regex.size() > kLongestRegex) return {"*"};
  Globs globs;
  for (const std::string_view branch : branches(regex)) {
    for (std::string& glob : expand_branch(branch, depth)) globs.push_back(std::move(glob));
    if (globs.size() > kMostGlobs) return {"*"};
  }
  return globs;
}

}  // namespace

Pattern Pattern::of_regex(std::string_view regex) {
  Pattern pattern;
  pattern.ignores_case_ = contains(regex, "(?i");
  pattern.globs_ = expand(pattern.ignores_case_ ? lowercase(regex) : std::string(regex), 0);
  return pattern;
}

Pattern Pattern::of_word(const Word& word) {
  if (word.templated) return of_regex(word.text);
  Pattern pattern;
  pattern.globs_.emplace_back(word.text);
  return pattern;
}

Pattern Pattern::of_value(const Matcher& matcher) {
  return matcher.is_regex() ? of_regex(matcher.value.text) : of_word(matcher.value);
}

bool Pattern::may_match(std::string_view text) const {
  const std::string subject = ignores_case_ ? lowercase(text) : std::string(text);
  return any_glob_matches(globs_, subject);
}

bool Pattern::matches_anything() const {
  return std::ranges::any_of(globs_, [](const auto& glob) {
    return !glob.empty() && glob.find_first_not_of('*') == npos;
  });
}

bool Pattern::has_fixed_start() const {
  return std::ranges::all_of(globs_, [](const auto& glob) { return is_letter(char_at(glob, 0)); });
}

std::vector<std::string_view> alternatives(std::string_view regex) {
  const std::string_view bare = without_anchors(regex);
  const bool is_group = bare.starts_with('(') && atom_end(bare, 0) == bare.size();
  std::vector<std::string_view> found = branches(is_group ? group_body(bare) : bare);
  std::ranges::transform(found, found.begin(), without_anchors);
  return found;
}

}  // namespace migrate::promql
