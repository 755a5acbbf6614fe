#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "transforms/catalog/rule.hpp"
#include "transforms/model/diagnostics.hpp"
#include "transforms/model/value_test.hpp"
#include "transforms/passes/word/line_context.hpp"

namespace migrate {

/// The `with` map of a `word` rule. Every condition that is given has to hold.
struct WordRule {
  using Texts = std::vector<std::string_view>;

  /// One way to write a word.
  struct Spelling {
    std::string_view word;
    std::string text;
    /// The rule's `becomes`, written the same way.
    std::string replacement;

    /// Whether it is written exactly so at `span`, and is no part of a longer name.
    bool stands_at(std::string_view in, Span span) const;
  };

  /// Throws CatalogError.
  explicit WordRule(const Rule& of_rule);

  const Rule* rule;
  std::vector<Spelling> spellings;
  Level level = Level::Manual;
  /// The message, with `{}` for the word.
  std::string_view say;
  /// Only the first place in the repository is reported.
  bool once = false;

  /// A test of the file's base name.
  ValueTest file;
  /// A test of the name or path that the word is part of.
  ValueTest token;
  std::vector<KeyUse> uses;
  /// Words of the document. If `near` is given, files are chosen by it and not by the rule's words.
  Texts near, not_near;
  /// Charts whose values count as `near`.
  Texts charts;
  /// Words of the statement.
  Texts beside, not_beside;
  /// The word is the value of one of these keys.
  Texts keys;
  /// Words before it on its line, or on a line that it is indented under.
  Texts not_under;
  /// It stands in a kustomize patch. The finding is a note unless the base has one of these words.
  Texts patching;
  /// The finding is a note if some line of the repository sets one of these to the word.
  Texts kept_by;
};

}  // namespace migrate
