#pragma once

#include <string_view>
#include <vector>

#include "transforms/model/pass.hpp"

namespace migrate {

/// The shape `provider-bundle`: has a provider's released components skipped, and says so once for
/// each file that lacks the contract.
class ProviderBundlePass : public Pass {
 public:
  ProviderBundlePass(const Rules& rules, const Selection& selection);

  void add_search_terms(SearchTerms& terms) const override;
  void load_dependencies(Index& index) override;
  void finish(const Index& index, DiagnosticSink& report) override;

 private:
  struct Watch {
    const Rule* rule;
    /// What marks a component, and what marks a CRD as current.
    std::string_view label;
    std::string_view contract;
  };

  std::vector<Watch> watches_;
  std::vector<Diagnostic> notes_;
};

}  // namespace migrate
