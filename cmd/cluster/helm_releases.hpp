#pragma once

#include <string_view>

#include "cmd/cluster/kubectl.hpp"
#include "cmd/cluster/live_findings.hpp"

namespace migrate::cli {

/// Runs the rules over the manifest and values that Helm stores for each release, in a Secret or
/// a ConfigMap. Both can hold secrets, so a finding gives only the release's name and the rule's
/// title.
void check_helm_releases(const Kubectl& kubectl, std::string_view name_space,
                         LiveFindings& findings);

}  // namespace migrate::cli
