#pragma once

#include <vector>

#include "transforms/views/builds/accumulation.hpp"

namespace migrate {

/// Whether the object is one of Karmada's two kinds of override policy.
bool is_override_policy(const Object& object);

/// The names that an object ends up with: one for each outermost build that holds it, or its own.
std::vector<Identity> final_identities(const Object& object, const Accumulation& built);

/// What changes objects outside any build that can be followed: override policies, ClusterClass
/// patches, scripts, and kustomizations that cannot be read. All their targets are possible ones.
std::vector<Patch> find_late_patches(FileSet& files, const Accumulation& built);

}  // namespace migrate
