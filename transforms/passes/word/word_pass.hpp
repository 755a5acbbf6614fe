#pragma once

#include <mutex>
#include <optional>
#include <utility>
#include <vector>

#include "transforms/model/pass.hpp"
#include "transforms/passes/word/word_rule.hpp"

namespace migrate {

/// `word`: points at a name, port or path wherever it is not prose, or renames it.
class WordPass : public Pass {
 public:
  WordPass(const Rules& rules, const Selection& selection);

  void add_search_terms(SearchTerms& terms) const override;
  void visit(const IndexedFile& file, const Index& index, DiagnosticSink& report) const override;
  void finish(const Index& index, DiagnosticSink& report) override;

 private:
  struct Entry {
    const WordRule* rule;
    const WordRule::Spelling* spelling;
  };

  struct Hit : Entry {
    Span span;
  };

  /// The places where a word stands and its rule's conditions hold.
  std::vector<Hit> hits_in(const IndexedFile& file, const Index& index) const;

  std::vector<WordRule> rules_;
  /// In the order of `words_`.
  std::vector<Entry> entries_;
  std::optional<WordSet> words_;
  /// A file without any of these has no hit. A rule with `near` adds those words instead of its
  /// own.
  std::optional<WordSet> gate_;
  /// Findings whose level depends on other files.
  mutable std::vector<std::pair<Entry, Diagnostic>> undecided_;
  mutable std::mutex mutex_;
};

}  // namespace migrate
