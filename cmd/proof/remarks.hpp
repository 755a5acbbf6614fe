#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "transforms/proof/verdict.hpp"

namespace migrate::cli {

/// How many builds were proved, and why the others were not. It names at most `most` reasons, and
/// as many builds for each. Without builds there is no remark.
std::vector<std::string> proof_remarks(const std::vector<proof::Verdict>& builds, std::size_t most);

}  // namespace migrate::cli
