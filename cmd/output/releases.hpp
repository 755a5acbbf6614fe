#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "cmd/output/outcome.hpp"

namespace migrate::cli {

/// Each product's target as the user would type it, such as `capi` and `v1beta1`.
std::map<std::string, std::string> target_names(const Selection& selection);
/// `Karmada v1.18 and Cluster API v1beta1`, of the products that the repository uses. With
/// `changed_only`, just those that the result changes something for.
std::string describe_targets(const Outcome& outcome, bool changed_only = false);
/// `karmada=v1.18`, as one word for a shell.
std::string release_argument(std::string_view product, std::string_view release);

/// What to know before merging, in whole sentences: the oldest releases that the result runs on,
/// the pins that are older or that skip a stop, and the targets' caveats.
std::vector<std::string> release_remarks(const Outcome& outcome);
/// Says which release is taken to be running where no `--from` says, and what `--from` would add.
std::vector<std::string> from_remarks(const Outcome& outcome);

}  // namespace migrate::cli
