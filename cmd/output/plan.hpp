#pragma once

#include <string>
#include <vector>

#include "cmd/output/screen.hpp"
#include "cmd/workspace/setup.hpp"
#include "transforms/plan/plan.hpp"

namespace migrate::cli {

std::string plan_as_text(const Plan& plan, const Setup& setup, const Screen& screen);
/// A checklist.
std::string plan_as_markdown(const Plan& plan, const Setup& setup);
std::string plan_as_json(const Plan& plan, const Setup& setup);

/// The `rewrite` that makes these fixes of a stop, and for the upgrade itself raises the pins.
/// It is "" when there is nothing to do.
std::string rewrite_command_for(const Tasks& fixes, const ProductPlan& plan, Slot slot,
                                const Setup& setup);

}  // namespace migrate::cli
