#pragma once

#include <map>
#include <string>
#include <vector>

#include "cmd/output/outcome.hpp"

namespace migrate::cli {

/// Each product's target as the user would type it, such as `capi` and `v1beta1`.
std::map<std::string, std::string> target_names(const Selection& selection);
/// `Karmada v1.18 and Cluster API v1beta1`. With `changed_only`, just the products that the result
/// changes something for.
std::string describe_targets(const Outcome& outcome, bool changed_only = false);

/// What to know before merging, in whole sentences: the oldest releases that the result runs on,
/// the pins that are older, and the targets' caveats.
std::vector<std::string> release_remarks(const Outcome& outcome);
/// Says which rules stay off without `--from`, and suggests its value where the pins agree on one.
std::vector<std::string> from_remarks(const Outcome& outcome);

}  // namespace migrate::cli
