#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "transforms/core/path.hpp"
#include "transforms/core/text.hpp"
#include "transforms/views/builds/reader.hpp"
#include "transforms/views/builds/selector.hpp"
#include "transforms/views/index.hpp"

namespace migrate {
namespace {

/// What one kustomization builds from.
struct Build {
  std::vector<const Object*> objects;
  /// The kustomizations below it, innermost first.
  std::shared_ptr<std::vector<const Node*>> bases = std::make_shared<std::vector<const Node*>>();
  /// Components patch what the kustomization that includes them has gathered.
  std::vector<const IndexedFile*> components;
  bool renames = false;
  bool is_partly_remote = false;
};

bool is_remote(std::string_view resource) {
  return contains(resource, "://") || contains(resource, "?ref=") || resource.starts_with("git@") ||
         resource.starts_with("github.com/");
}

template <typename T>
void drop_repeats(std::vector<T>& items) {
  std::unordered_set<T> seen;
  std::erase_if(items, [&](const T& item) { return !seen.insert(item).second; });
}

class KustomizeLinker {
 public:
  explicit KustomizeLinker(Index& index) : index_(index), files_(index.files()) {}

  std::vector<Patch> link() && {
    std::vector<const IndexedFile*> kustomizations;
    for (const IndexedFile* file : files_) {
      if (has(kKustomizationNames, base_name(file->path()))) kustomizations.push_back(file);
    }
    for (const IndexedFile* file : kustomizations) build_of(*file, 0);
    for (const IndexedFile* file : kustomizations) {
      if (!included_.contains(file))
        aim(file->region().root(), folder_of(file->path()), builds_[file]);
    }
    for (const IndexedFile* file : files_) {
      for (const Object& object : file->objects) link_embedded(object);
    }
    return std::move(patches_);
  }

 private:
  const IndexedFile* kustomization_in(std::string_view folder) const {
    for (const std::string_view name : kKustomizationNames) {
      if (const IndexedFile* file = index_.find(resolve_path(folder, name))) return file;
    }
    return nullptr;
  }

  static void add_manifests(const IndexedFile& file, Build& build) {
    for (const Object& object : file.objects) {
      if (!object.is_reference && object.node->region == &file.region())
        build.objects.push_back(&object);
    }
  }

  /// A file that was not parsed holds nothing that a rule cares about.
  void add_resource(const std::string& path, bool is_component, std::size_t depth, Build& build) {
    if (const IndexedFile* file = index_.find(path)) add_manifests(*file, build);
    const IndexedFile* below = kustomization_in(path);
    if (below == nullptr || depth > limits::kNesting) return;
    const Build inner = build_of(*below, depth + 1);
    build.objects.insert(build.objects.end(), inner.objects.begin(), inner.objects.end());
    build.bases->insert(build.bases->end(), inner.bases->begin(), inner.bases->end());
    build.renames |= inner.renames;
    build.is_partly_remote |= inner.is_partly_remote;
    if (!is_component) {
      build.bases->push_back(&below->region().root());
      return;
    }
    build.components.insert(build.components.end(), inner.components.begin(),
                            inner.components.end());
    build.components.push_back(below);
    included_.insert(below);
  }

  void add_resources(const Node& kustomization, std::string_view folder, std::size_t depth,
                     Build& build) {
    build.renames |= kustomization["namePrefix"] || kustomization["nameSuffix"];
    for (const std::string_view key : {"resources", "bases", "components"}) {
      for (const Node& entry : kustomization[key]) {
        build.is_partly_remote |= is_remote(entry.text());
        add_resource(resolve_path(folder, entry.text()), key == "components", depth, build);
      }
    }
    drop_repeats(build.objects);
    drop_repeats(*build.bases);
    drop_repeats(build.components);
  }

  const Build& build_of(const IndexedFile& file, std::size_t depth) {
    // The entry exists from here on, which ends a cycle.
    if (const auto [known, is_new] = builds_.try_emplace(&file); !is_new) return known->second;
    Build build;
    add_resources(file.region().root(), folder_of(file.path()), depth, build);
    return builds_[&file] = std::move(build);
  }

  void aim(const Node& kustomization, std::string_view folder, const Build& build) {
    const auto add = [&](std::vector<Patch> patches) {
      for (Patch& patch : patches) {
        const Node* header = patch.selector != nullptr ? patch.selector : patch.body;
        const Selector selector = header != nullptr ? Selector::read(*header) : Selector{};
        if (header == patch.selector || patch.is_merge())
          patch.targets = selector.select(build.objects, build.renames);
        // Of a patch that does not parse, only the words can tell what it is aimed at.
        if (header == nullptr) {
          std::erase_if(patch.targets, [&](const Object* o) {
            return !contains_word(patch.unreadable_text, o->kind);
          });
        }
        patch.scope = &kustomization;
        patch.bases = build.bases;
        patch.has_remote_base = build.is_partly_remote;
        patches_.push_back(std::move(patch));
      }
    };
    for (const IndexedFile* component : build.components) {
      add(read_patches(index_, component->region().root(), folder_of(component->path())));
    }
    add(read_patches(index_, kustomization, folder));
  }

  /// Flux and Argo CD patch a folder of the repository, and Flux also what Helm renders.
  void link_embedded(const Object& object) {
    if (!object.group.ends_with(".fluxcd.io") && object.group != "argoproj.io") return;
    const Node& spec = (*object.node)["spec"];
    if (object.is("kustomize.toolkit.fluxcd.io", "Kustomization"))
      aim_at_folder(spec, spec["path"]);
    if (object.is("helm.toolkit.fluxcd.io", "HelmRelease")) {
      for (const Node& renderer : spec["postRenderers"]) aim(renderer["kustomize"], "", {});
    }
    if (object.group != "argoproj.io") return;
    const Node& application = object.kind == "ApplicationSet" ? spec.at("template.spec") : spec;
    aim_at_folder(application.at("source.kustomize"), application.at("source.path"));
    for (const Node& source : application["sources"])
      aim_at_folder(source["kustomize"], source["path"]);
  }

  void aim_at_folder(const Node& kustomization, const Node& path) {
    if (!kustomization["patches"] && !kustomization["components"] &&
        !kustomization["patchesStrategicMerge"] && !kustomization["patchesJson6902"]) {
      return;
    }
    const std::string folder = resolve_path("", path.text());
    Build build;
    add_resource(folder, false, 0, build);
    if (build.bases->empty()) {
      // The files are in path order, so those of a folder follow one another.
      auto file = std::partition_point(files_.begin(), files_.end(),
                                       [&](const IndexedFile* f) { return f->path() < folder; });
      for (; file != files_.end() && (*file)->path().starts_with(folder); ++file) {
        if (is_within((*file)->path(), folder)) add_manifests(**file, build);
      }
    }
    add_resources(kustomization, folder, 0, build);
    aim(kustomization, folder, build);
  }

  Index& index_;
  /// A copy, since reading patches adds to the index.
  std::vector<IndexedFile*> files_;
  std::unordered_map<const IndexedFile*, Build> builds_;
  std::unordered_set<const IndexedFile*> included_;
  std::vector<Patch> patches_;
};

}  // namespace

std::vector<Patch> link_kustomize(Index& index) { return KustomizeLinker(index).link(); }

}  // namespace migrate
