#pragma once

#include <functional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "transforms/model/pass.hpp"

namespace migrate {

/// The shape of the one rule for each product that raises its pins.
constexpr std::string_view kPinsShape = "pins";

/// With `--pins`, raises each exact pin to the target's newest known patch, and reports the pins
/// that a person has to raise.
class RaisePinsPass : public Pass {
 public:
  RaisePinsPass(const Rules& rules, const Selection& selection);

  /// Every run looks for pins.
  void add_search_terms(SearchTerms& /*terms*/) const override {}
  void load_dependencies(Index& index) override;
  void finish(const Index& index, DiagnosticSink& report) override;

 private:
  struct PinRule {
    const Rule* rule;
    /// Words that show a variable or a line to be about the product.
    std::vector<std::string_view> names;
  };

  const Selection* selection_;
  /// Empty without `--pins`.
  std::vector<PinRule> rules_;
  /// Files whose chart versions a lock file or a downloaded archive records too.
  std::set<std::string, std::less<>> locked_;
};

}  // namespace migrate
