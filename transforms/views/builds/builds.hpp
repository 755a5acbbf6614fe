#pragma once

#include <deque>
#include <unordered_set>
#include <vector>

#include "transforms/views/builds/accumulation.hpp"
#include "transforms/views/builds/trace.hpp"

namespace migrate {

/// The one model of what reaches an object: kustomize, Flux, Argo CD, override policies,
/// ClusterClass patches and scripts.
class Builds {
 public:
  /// Follows every build in which some file holds one of `words`, and loads all its resources.
  Builds(FileSet& files, const WordSet& words);

  /// Every kustomization of the repository, followed or not.
  const std::deque<Kustomization>& kustomizations() const { return kustomizations_; }
  const std::deque<Patch>& patches() const { return built_.patches; }
  /// Which kustomize patch is applied to which object, and on top of which others.
  const std::deque<Application>& applications() const { return built_.applications; }
  const PatchTrace& trace() const { return trace_; }

  /// Whether a kustomization uses this map as a merge patch, so that it is not a whole object.
  bool is_merge_patch(const Node& map) const { return merge_patches_.contains(&map); }
  /// The names that an object ends up with: one for each outermost build that holds it, or its own.
  std::vector<Identity> identities_of(const Object& object) const;

 private:
  std::deque<Kustomization> kustomizations_;
  Accumulation built_;
  PatchTrace trace_;
  std::unordered_set<const Node*> merge_patches_;
};

/// A filter that also wants the files which may patch what `filter` wants.
FileFilter with_build_files(const FileFilter& filter);

}  // namespace migrate
