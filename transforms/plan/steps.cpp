#include "transforms/plan/steps.hpp"

#include <cstddef>
#include <set>
#include <string_view>

namespace migrate {

std::vector<PlanStep> steps_of(const Plan& plan) {
  std::vector<PlanStep> steps;
  std::set<std::string_view> upgraded;
  for (const ProductPlan& product : plan.products) {
    const std::string_view name = product.product->name;
    for (std::size_t stop = 0; stop < product.stops.size(); ++stop) {
      for (const Phase phase : {Phase::Before, Phase::Upgrade, Phase::After}) {
        const Slot slot{stop, phase};
        const auto is_due = [&](const Rule& rule) {
          if (rule.product != name)
            return upgraded.contains(rule.product) || rule.shape == kBuiltIn;
          // Before an upgrade the pins stay, and with them whatever names their version.
          if (rule.with_pins && phase == Phase::Before) return false;
          return slot_of(rule, product.stops) <= slot;
        };
        steps.push_back(
            {&product, slot,
             plan.selection.narrowed(is_due, {{std::string(name), product.stops[stop].to}})});
      }
    }
    upgraded.insert(name);
  }
  return steps;
}

}  // namespace migrate
