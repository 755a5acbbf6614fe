#pragma once

#include <vector>

#include "transforms/plan/plan.hpp"

namespace migrate {

/// One migration of those that carry a plan out.
struct PlanStep {
  const ProductPlan* product = nullptr;
  Slot slot;
  /// The rules of this step and of all before it, since one edit may uncover work for an earlier
  /// rule.
  Selection selection;

  const Stop& stop() const { return product->stops[slot.stop]; }
};

/// Before, upgrade and after, for each stop of each product. Migrating a repository with each in
/// turn gives the same files as one migration with the plan's selection.
std::vector<PlanStep> steps_of(const Plan& plan);

}  // namespace migrate
