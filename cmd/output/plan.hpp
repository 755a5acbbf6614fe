#pragma once

#include <string>
#include <vector>

#include "cmd/output/screen.hpp"
#include "cmd/workspace/setup.hpp"
#include "transforms/plan/plan.hpp"

namespace migrate::cli {

std::string plan_as_text(const std::vector<ProductPlan>& plans, const Setup& setup,
                         const Screen& screen);
/// A checklist.
std::string plan_as_markdown(const std::vector<ProductPlan>& plans, const Setup& setup);
std::string plan_as_json(const std::vector<ProductPlan>& plans, const Setup& setup);

/// The `rewrite` that makes these fixes of a stop. There must be some.
std::string rewrite_command_for(const Tasks& fixes, const ProductPlan& plan, const Stop& stop,
                                const Setup& setup);

}  // namespace migrate::cli
