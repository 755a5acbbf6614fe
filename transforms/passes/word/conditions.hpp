#pragma once

#include <map>
#include <span>
#include <utility>

#include "transforms/passes/word/word_rule.hpp"
#include "transforms/views/helm/release.hpp"
#include "transforms/views/index.hpp"

namespace migrate {

/// Tests the conditions of `word` rules on places in one file.
class WordConditions {
 public:
  WordConditions(const IndexedFile& file, std::span<const Values> values)
      : file_(file), values_(values), around_(file.source) {}

  bool hold(const WordRule& rule, Span word);

 private:
  bool has_any(Span within, const WordRule::Texts& words);
  bool is_near(const WordRule& rule, Span word);
  bool fits_leads(const WordRule& rule, Span word) const;

  const IndexedFile& file_;
  std::span<const Values> values_;
  LineContext around_;
  /// The results of `has_any`, so that a long document is searched only once.
  std::map<std::pair<Span, const WordRule::Texts*>, bool> searched_;
};

}  // namespace migrate
