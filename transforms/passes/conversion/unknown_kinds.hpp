#pragma once

#include <string>
#include <string_view>
#include <unordered_set>
#include <vector>

#include "transforms/model/pass.hpp"

namespace migrate {

/// The shape `unknown-kind`: reports kinds at an old version that no conversion names, in groups
/// that third parties share.
class UnknownKindPass : public Pass {
 public:
  UnknownKindPass(const Rules& rules, const Selection& selection);

  void describe(Vocabulary& vocabulary) const override;
  void visit(const Contents& file, const Index& index, Report& report) const override;

 private:
  struct Watch {
    const Rule* rule;
    std::vector<std::string_view> groups;
    std::vector<std::string_view> versions;
  };

  std::vector<Watch> watches_;
  std::unordered_set<std::string> known_;
};

}  // namespace migrate
