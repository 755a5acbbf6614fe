#pragma once

#include <string_view>
#include <vector>

#include "transforms/views/builds/patch.hpp"

namespace migrate {

/// The patches that one kustomization lists, in the order in which kustomize applies them, without
/// their targets. `folder` is where its paths start.
std::vector<Patch> read_patches(Index& index, const Node& kustomization, std::string_view folder);

}  // namespace migrate
