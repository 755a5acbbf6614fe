#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

/// PromQL as people keep it: with Grafana's variables and template actions still in place.
/// Every piece of text in the tree is a view into the parsed text, so it is its own position.
namespace migrate::promql {

/// A name, a number or a string.
struct Word {
  /// Without quotes; escapes are left as written.
  std::string_view text;
  /// With its quotes.
  std::string_view written;
  /// A variable or a template action has a part in it.
  bool templated = false;
};

struct Matcher {
  std::string_view label;
  /// `=`, `!=`, `=~` or `!~`.
  std::string_view op;
  Word value;

  bool is_regex() const { return op.ends_with('~'); }
  bool is_negative() const { return op.starts_with('!'); }
};

/// The labels in parentheses after `by`, `on`, `group_left` and their kin.
struct LabelList {
  std::vector<Word> words;

  const Word* find(std::string_view label) const;
  bool has(std::string_view label) const { return find(label) != nullptr; }
  bool is_templated() const;
};

/// One node of a query. Parentheses, signs, ranges and offsets change no label and are left out.
struct Term {
  enum class Kind : std::uint8_t { Number, String, Selector, Call, Aggregation, Binary };
  enum class Clause : std::uint8_t {
    None,
    Only,    ///< `by` or `on`
    Except,  ///< `without` or `ignoring`
  };
  enum class Group : std::uint8_t { None, Left, Right };

  Kind kind = Kind::Number;
  /// The literal, metric, function or operator. A selector that names no one metric has its brace.
  Word name;
  /// Positions in Query::terms, all before this term's own.
  std::vector<std::size_t> operands;
  std::vector<Matcher> matchers;
  Clause clause = Clause::None;
  LabelList labels;
  Group group = Group::None;
  /// What `group_left` or `group_right` copies from the other side.
  LabelList included;

  /// Whether this is a call, aggregation or operation of that name, in any case.
  bool is(std::string_view function) const;
  /// Whether this is a selector of one known metric.
  bool names_metric() const;
};

/// Operands come before the terms that use them, so one loop evaluates a query of any depth.
struct Query {
  std::vector<Term> terms;

  /// Whether a matcher, a label list or a string names this label.
  bool names_label(std::string_view label) const;
};

/// Empty unless the whole text is one query.
std::optional<Query> parse(std::string_view text);
/// Queries that each start on a new line, as in documentation. Empty unless all of them parse.
std::vector<Query> parse_lines(std::string_view text);

}  // namespace migrate::promql
