#pragma once

#include <vector>

#include "transforms/views/builds/builds.hpp"
#include "transforms/views/files/filled_text.hpp"

namespace migrate {

/// The objects that kustomize's replacements write to, each with one such value filled in.
std::vector<FilledText> fill_replacements(FileSet& files, const Builds& builds);

}  // namespace migrate
