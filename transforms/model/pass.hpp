#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "transforms/catalog/params.hpp"
#include "transforms/catalog/selection.hpp"
#include "transforms/model/diagnostics.hpp"

namespace migrate {

class Index;
struct IndexedFile;

/// Text that gives away an obsolete form. Wherever it stands outside comments and prose, and no
/// pass understood it, the engine reports it: nothing is called clean that was not read.
struct Mention {
  const Rule* rule = nullptr;
  /// Matched like a trigger, as a whole word.
  std::string word;
  /// Optional: given the file's text and the match, says whether it is really the obsolete form.
  std::function<bool(std::string_view, Span)> confirm;
};

/// What a pass needs the engine to look for.
struct SearchTerms {
  /// A file that holds none of these, and no mention, is never parsed. Case is ignored and `_`
  /// equals `-`. Words of seven letters or more keep the scan fast.
  std::vector<std::string> triggers;
  /// Base names of files that are parsed whatever they hold.
  std::vector<std::string> file_names;
  std::vector<Mention> mentions;
};

/// Carries out all selected rules of its shapes. Its constructor reads their `with` maps.
class Pass {
 public:
  Pass() = default;
  Pass(const Pass&) = delete;
  Pass& operator=(const Pass&) = delete;
  virtual ~Pass() = default;

  virtual void add_search_terms(SearchTerms& terms) const = 0;
  /// Pulls in files without a trigger that the pass turns out to need.
  virtual void load_dependencies(Index& /*index*/) {}
  /// Looks at one file. Called for many files at once, so it edits and locates only in this one.
  virtual void visit(const IndexedFile& /*file*/, const Index& /*index*/,
                     DiagnosticSink& /*report*/) const {}
  /// Looks across files, after all visits.
  virtual void finish(const Index& /*index*/, DiagnosticSink& /*report*/) {}
};

using Rules = std::vector<const Rule*>;

inline Rules with_shape(Rules rules, std::string_view shape) {
  std::erase_if(rules, [&](const Rule* rule) { return rule->shape != shape; });
  return rules;
}

/// One rule of a shape that is too small for a pass of its own. A function makes it from the rule.
struct Check {
  SearchTerms terms;
  /// As Pass::finish.
  std::function<void(const Index&, DiagnosticSink&)> run;
  /// Optional, as Pass::load_dependencies.
  std::function<void(Index&)> load_dependencies;
};

/// A rule's `level`: `manual`, the default, or `note`.
inline Level read_level(const Params& params, std::string_view key = "level") {
  return params.choice(key, {"manual", "note"}) == 0 ? Level::Manual : Level::Note;
}

template <typename ThePass>
std::unique_ptr<Pass> make_pass(const Rules& rules, const Selection& selection) {
  return std::make_unique<ThePass>(rules, selection);
}

}  // namespace migrate
