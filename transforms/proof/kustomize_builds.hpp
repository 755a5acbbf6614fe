#pragma once

#include <vector>

#include "transforms/proof/build.hpp"
#include "transforms/views/index.hpp"

namespace migrate::proof {

/// The kustomizations that read one of `paths`, those that Flux and Argo CD add patches to
/// included.
std::vector<Build> kustomize_builds(const Index& index, const Paths& paths);

}  // namespace migrate::proof
