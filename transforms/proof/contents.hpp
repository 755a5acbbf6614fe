#pragma once

#include <string>
#include <vector>

#include "transforms/core/repository.hpp"
#include "transforms/proof/build.hpp"

namespace migrate::proof {

/// What each input of the build holds after `rewrites`. Throws Unproved when that cannot be told.
std::vector<std::string> contents_of(const Build& build, Repository& repository,
                                     const std::vector<Rewrite>& rewrites);

}  // namespace migrate::proof
