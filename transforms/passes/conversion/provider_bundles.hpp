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

  void describe(Vocabulary& vocabulary) const override;
  void gather(Index& index) override;
  void finish(const Index& index, Report& report) override;

 private:
  struct Watch {
    const Rule* rule;
    /// What marks a component, and what marks a CRD as current.
    std::string_view label;
    std::string_view contract;
  };

  std::vector<Watch> watches_;
  std::vector<Remark> notes_;
};

}  // namespace migrate
