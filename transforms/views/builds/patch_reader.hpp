#pragma once

#include <string_view>
#include <vector>

#include "transforms/views/builds/kustomization.hpp"
#include "transforms/views/builds/patch.hpp"

namespace migrate {

/// The patches that a kustomization lists under one key, in order and without their targets.
std::vector<Patch> read_patches(FileSet& files, const Kustomization& layer, std::string_view key);

/// The same for one of its transformers.
std::vector<Patch> read_transformer(FileSet& files, const Kustomization& layer,
                                    const Node& transformer);

}  // namespace migrate
