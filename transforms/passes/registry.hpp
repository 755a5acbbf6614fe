#pragma once

#include <memory>
#include <vector>

#include "transforms/model/pass.hpp"

namespace migrate {

/// One pass for each shape that `rules` use. Throws CatalogError for a rule that makes no sense.
std::vector<std::unique_ptr<Pass>> make_passes(const Rules& rules, const Selection& selection);

/// Reads every rule that came from a user's file, selected or not. Throws CatalogError.
void check_user_rules(const Selection& selection);

}  // namespace migrate
