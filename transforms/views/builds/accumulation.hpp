#pragma once

#include <deque>
#include <unordered_map>
#include <vector>

#include "transforms/views/builds/kustomization.hpp"
#include "transforms/views/builds/patch.hpp"
#include "transforms/views/builds/selector.hpp"

namespace migrate {

/// One patch applied to one object in some build. Following `before` gives the patches under it.
struct Application {
  /// Null for an object that is not in the repository.
  const Object* object = nullptr;
  const Patch* patch = nullptr;
  bool is_certain = true;
  const Application* before = nullptr;
  /// No build applies a further patch on top of it.
  bool is_last = true;

  /// The object, and the bodies of the patches that are applied to it up to this one.
  std::vector<const Node*> layers() const;
};

/// What kustomize does with the resources of some kustomizations.
struct Accumulation {
  /// Each kustomization's in the order in which they are applied.
  std::deque<Patch> patches;
  std::deque<Application> applications;
  /// What each object is called in each build that no other build includes.
  std::unordered_map<const Object*, std::vector<Identity>> identities;
};

/// Builds kustomizations that no other includes. The resources that their patches can reach have to
/// be loaded.
Accumulation accumulate(FileSet& files, const std::vector<const Kustomization*>& kustomizations);

}  // namespace migrate
