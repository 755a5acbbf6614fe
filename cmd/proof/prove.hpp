#pragma once

#include <vector>

#include "cmd/arguments/command.hpp"
#include "transforms/proof/proof.hpp"

namespace migrate::cli {

/// --no-prove and --build-timeout.
Flags proof_flags();

/// Proves a migration of `repository` with the user's own kustomize and Helm, as proof::prove
/// describes, and shows progress. It does nothing with --no-prove. Since it may withhold changes,
/// positions in `migration` and views of its results do not outlast the call.
std::vector<proof::Verdict> prove(const Arguments& arguments, Repository& repository,
                                  Migration& migration, const proof::ChangeIds& declined = {});

}  // namespace migrate::cli
