#include "transforms/views/builds/builds.hpp"

#include <algorithm>
#include <functional>
#include <set>
#include <unordered_map>

#include "transforms/views/builds/built_files.hpp"
#include "transforms/views/builds/late_patches.hpp"

namespace migrate {
namespace {

/// Tells which kustomizations read a file that holds one of the words, themselves or through
/// others.
class Relevance {
 public:
  Relevance(const FileSet& files, const WordSet& words) : files_(files), words_(words) {}

  bool operator()(const Kustomization* layer) {
    if (const auto known = known_.find(layer); known != known_.end()) return known->second;
    const auto holds_word = [&](const std::string& path) {
      const IndexedFile* file = files_.find(path);
      return file != nullptr && words_.occurs_in(file->source.text());
    };
    const bool is_relevant = holds_word(layer->file->path()) ||
                             std::ranges::any_of(layer->files, holds_word) ||
                             std::ranges::any_of(layer->below, std::ref(*this));
    return known_[layer] = is_relevant;
  }

 private:
  const FileSet& files_;
  const WordSet& words_;
  std::unordered_map<const Kustomization*, bool> known_;
};

/// Adds the resources that the layer's patches, or those of a layer above, can reach.
void add_patched_resources(const Kustomization& layer, bool is_patched,
                           std::set<std::pair<const Kustomization*, bool>>& seen,
                           std::vector<std::string>& paths) {
  for (const std::string_view key :
       {"patches", "patchesJson6902", "patchesStrategicMerge", "replacements", "vars",
        "configurations", "transformers", "components"}) {
    is_patched |= !layer.fields(key).empty();
  }
  if (!seen.emplace(&layer, is_patched).second) return;
  if (is_patched) paths.insert(paths.end(), layer.resources.begin(), layer.resources.end());
  for (const Kustomization* inner : layer.below)
    add_patched_resources(*inner, is_patched, seen, paths);
}

}  // namespace

Builds::Builds(FileSet& files, const WordSet& words) : kustomizations_(read_kustomizations(files)) {
  mark_built_files(files, kustomizations_);
  Relevance is_relevant(files, words);
  std::vector<const Kustomization*> followed;
  std::set<std::pair<const Kustomization*, bool>> seen;
  std::vector<std::string> resources;
  for (const Kustomization& layer : kustomizations_) {
    if (layer.is_included || !is_relevant(&layer)) continue;
    followed.push_back(&layer);
    add_patched_resources(layer, false, seen, resources);
  }
  files.load_all(std::move(resources));

  built_ = accumulate(files, followed);
  for (Patch& patch : find_late_patches(files, built_)) built_.patches.push_back(std::move(patch));
  trace_ = trace_patches(built_);
  for (const Patch& patch : built_.patches) {
    if (patch.is_merge()) merge_patches_.insert(patch.body);
  }
}

std::vector<Identity> Builds::identities_of(const Object& object) const {
  return final_identities(object, built_);
}

FileFilter with_build_files(const FileFilter& filter) {
  std::vector<std::string> words = filter.words.words();
  // Flux and Argo CD objects, override policies, and scripts that count the items of a list.
  words.insert(words.end(), {"kustomize.toolkit.fluxcd.io", "argoproj.io/v1alpha1",
                             "OverridePolicy", "--type=json", "--type json", "--type='json",
                             "--type=\"json", "].command[", "].args[", ".webhooks["});
  std::vector<std::string> names = filter.names;
  names.insert(names.end(), kKustomizationNames.begin(), kKustomizationNames.end());
  return {any_of_words(std::move(words)), std::move(names)};
}

}  // namespace migrate
