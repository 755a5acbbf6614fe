#pragma once

#include <vector>

#include "transforms/catalog/options.hpp"
#include "transforms/model/results.hpp"
#include "transforms/views/index.hpp"

namespace migrate {

/// Takes out of each message the words that only its file's secrets hold, so that no pass and no
/// rule file can quote one. It also marks the rewrites of files that hold none. Both are in path
/// order.
void mask_messages(std::vector<Finding>& findings, std::vector<Rewrite>& rewrites,
                   const Index& index, Masking masking);

}  // namespace migrate
