#pragma once

#include "transforms/model/pass.hpp"

namespace migrate {

/// `provider-bundle`: has a provider's released components skipped, and says so for each file that
/// lacks the contract.
Check check_provider_bundle(const Rule& rule, const Selection& selection);
/// `unknown-kind`: reports kinds at an old version that no conversion names, in groups that third
/// parties share.
Check check_unknown_kind(const Rule& rule, const Selection& selection);
/// `version-variable`: reports an API version that a variable holds, where it is used and where it
/// is set. A variable that is only ever set to a current version is not reported.
Check check_version_variable(const Rule& rule, const Selection& selection);

}  // namespace migrate
