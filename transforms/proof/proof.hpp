#pragma once

#include <cstddef>
#include <set>
#include <vector>

#include "transforms/engine/migration.hpp"
#include "transforms/proof/build.hpp"

namespace migrate::proof {

using ChangeIds = std::set<decltype(Change::id)>;

/// The positions of the changes that are not declined. A veto moves positions, but no id.
std::vector<std::size_t> accepted_changes(const Migration& migration, const ChangeIds& declined);

/// Runs every kustomize build and local chart that reads a changed file, before and after. Changes
/// that alter what a build means are withheld from `migration`, and the rest is proved again.
/// The changes whose ids are in `declined` are left out. Returns one verdict for each build that
/// still changes or cannot be run, sorted by path.
std::vector<Verdict> prove(Repository& repository, Migration& migration, const Runner& runner,
                           const ChangeIds& declined);

}  // namespace migrate::proof
