#pragma once

#include <string>

#include "cmd/git/branch.hpp"
#include "cmd/workspace/head_tree.hpp"
#include "cmd/workspace/setup.hpp"

namespace migrate::cli {

/// Commits each step of the plan to `branch`, proved on its own, and reports on the result.
/// `next` is the command to suggest once the branch is made.
Exit rewrite_stepwise(const Setup& setup, HeadTree& tree, const NewBranch& branch,
                      const std::string& next);

}  // namespace migrate::cli
