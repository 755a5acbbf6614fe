#include "transforms/proof/kustomize_builds.hpp"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "transforms/core/path.hpp"

namespace migrate::proof {
namespace {

using LayerAnswers = std::unordered_map<const Kustomization*, bool>;

bool reads_any(const Kustomization& layer, const Paths& paths, LayerAnswers& known) {
  if (const auto found = known.find(&layer); found != known.end()) return found->second;
  const auto is_wanted = [&](const std::string& path) { return paths.contains(path); };
  const auto reads = [&](const Kustomization* inner) { return reads_any(*inner, paths, known); };
  const bool answer = is_wanted(layer.file->path()) ||
                      std::ranges::any_of(layer.files, is_wanted) ||
                      std::ranges::any_of(layer.below, reads);
  return known[&layer] = answer;
}

/// The folder keeps a path such as `github.com/a/b` or `-a` from meaning anything else.
std::string place_of(std::string_view path) { return "files/" + std::string(path); }

Build kustomize_build(const Kustomization& top) {
  // Flux builds with this option too. The copy holds only files of the repository.
  Build build{.verdict = {Tool::Kustomize, top.folder},
              .file = top.file->path(),
              .arguments = {"--load-restrictor=LoadRestrictionsNone", "./" + place_of(top.folder)},
              .is_included = top.is_included};
  Paths files;
  std::vector<const Kustomization*> layers{&top};
  std::unordered_set<const Kustomization*> seen;
  while (!layers.empty()) {
    const Kustomization* layer = layers.back();
    layers.pop_back();
    if (!seen.insert(layer).second) continue;
    if (!layer->obstacle.empty()) build.verdict.reason = layer->obstacle;
    files.insert(layer->files.begin(), layer->files.end());
    layers.insert(layers.end(), layer->below.begin(), layer->below.end());
  }
  for (const std::string& path : files) build.inputs.push_back({place_of(path), path});
  if (top.type == Kustomization::Type::Embedded) {
    // It takes the place of the folder's own kustomization, if there is one.
    const std::string own = top.specs.size() > 1 ? top.specs[0]->region->source->path()
                                                 : resolve_path(top.folder, kKustomizationNames[0]);
    build.verdict.with = top.file->path();
    build.inputs.push_back({.place = place_of(own), .path = top.file->path(), .embedded = &top});
  }
  return build;
}

}  // namespace

std::vector<Build> kustomize_builds(const Index& index, const Paths& paths) {
  std::vector<Build> builds;
  LayerAnswers known;
  for (const Kustomization& layer : index.builds().kustomizations()) {
    const bool patches_something_else = layer.files.empty() && layer.below.empty();
    if (layer.type == Kustomization::Type::Component || patches_something_else) continue;
    if (reads_any(layer, paths, known)) builds.push_back(kustomize_build(layer));
  }
  return builds;
}

}  // namespace migrate::proof
