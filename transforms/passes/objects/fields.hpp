#pragma once

#include <string_view>
#include <vector>

#include "transforms/passes/objects/step.hpp"
#include "transforms/passes/pass.hpp"

namespace migrate {

/// The shape `fields`: runs steps on the objects of some kinds, or on a chart's values.
class FieldsPass : public Pass {
 public:
  FieldsPass(const Rules& rules, const Selection& selection);

  void describe(Vocabulary& vocabulary) const override;
  void visit(const Contents& file, const Index& index, Report& report) const override;

 private:
  struct FieldRule {
    const Rule* rule;
    std::string_view group;
    std::vector<std::string_view> kinds;
    std::string_view chart;
    bool any_case;
    std::vector<std::string_view> triggers;
    std::vector<std::string_view> mentions;
    Steps steps;
  };

  std::vector<FieldRule> rules_;
};

}  // namespace migrate
