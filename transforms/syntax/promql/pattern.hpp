#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "transforms/syntax/promql/promql.hpp"

namespace re2 {
class RE2;
}

namespace migrate::promql {

/// The names that a regular expression or a templated word can stand for. A placeholder, and an
/// expression that does not compile, are taken to match anything.
class Pattern {
 public:
  static Pattern of_regex(std::string_view regex);
  static Pattern of_word(const Word& word);
  /// What the matcher's value matches, whether the matcher is negative or not.
  static Pattern of_value(const Matcher& matcher);

  bool may_match(std::string_view text) const;
  bool matches_anything() const;
  /// Whether every name that it matches starts with text that the pattern spells out.
  bool has_fixed_start() const;

 private:
  /// Null for a word that is written out.
  std::shared_ptr<const re2::RE2> expression_;
  std::string_view literal_;
};

/// The outermost alternatives of `a|b`, `(a|b)` or `^(?:a|b)$`, as views into `regex`.
std::vector<std::string_view> alternatives(std::string_view regex);

}  // namespace migrate::promql
