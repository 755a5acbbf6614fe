#pragma once

#include <vector>

#include "transforms/catalog/options.hpp"
#include "transforms/model/results.hpp"
#include "transforms/views/index.hpp"

namespace migrate {

/// Takes out of each message the words that only its file's secrets hold, so that no pass and no
/// rule file can quote one. The findings are in path order.
void mask_messages(std::vector<Finding>& findings, const Index& index, Masking masking);

}  // namespace migrate
