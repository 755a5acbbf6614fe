#pragma once

#include <vector>

#include "transforms/views/builds/patch.hpp"

namespace migrate {

/// A patch for each override policy whose `plaintext` overriders count the items of a container's
/// `command` or `args`. It is aimed at the manifests that the policy selects by name or label.
std::vector<Patch> link_overriders(const Index& index);

}  // namespace migrate
