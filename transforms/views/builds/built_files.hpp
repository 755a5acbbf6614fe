#pragma once

#include <deque>

#include "transforms/views/builds/kustomization.hpp"
#include "transforms/views/files/file_set.hpp"

namespace migrate {

/// Makes every file live that a live kustomization, Flux Kustomization or Argo CD Application
/// reads, whatever its name says.
void mark_built_files(FileSet& files, const std::deque<Kustomization>& kustomizations);

}  // namespace migrate
