#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "transforms/model/pass.hpp"
#include "transforms/views/pins/places.hpp"

namespace migrate {

/// The shape `old-pin`: reports a pinned version that is below some release.
class OldPinPass : public Pass {
 public:
  OldPinPass(const Rules& rules, const Selection& selection);

  void add_search_terms(SearchTerms& terms) const override;
  void visit(const IndexedFile& file, const Index& index, DiagnosticSink& report) const override;

 private:
  struct PinRule {
    const Rule* rule;
    PinPlaces places;
    /// Only pins of this thing count, or all for "".
    std::string_view what;
    Version below;
    std::string_view message;
    Level level;
    std::string_view trigger;
  };

  bool raises_pins_;
  std::vector<PinRule> rules_;
  /// In the order of the rules.
  WordSet triggers_{std::vector<std::string>{}};
};

}  // namespace migrate
