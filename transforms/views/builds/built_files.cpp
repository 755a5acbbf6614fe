#include "transforms/views/builds/built_files.hpp"

#include <algorithm>
#include <map>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "transforms/core/path.hpp"
#include "transforms/core/text.hpp"

namespace migrate {
namespace {

/// The folders that a Flux or Argo CD object deploys.
std::vector<std::string_view> deployed_folders(const Object& object) {
  const Node& spec = (*object.node)["spec"];
  if (object.is("kustomize.toolkit.fluxcd.io", "Kustomization")) return {spec["path"].text()};
  if (object.group != "argoproj.io") return {};
  const Node& application = object.kind == "ApplicationSet" ? spec.at("template.spec") : spec;
  std::vector<std::string_view> folders;
  const auto add = [&](const Node& source) {
    if (source["path"].is_scalar()) folders.push_back(source["path"].text());
  };
  add(application["source"]);
  std::for_each(application["sources"].begin(), Node::end(), add);
  return folders;
}

class BuiltFileMarker {
 public:
  BuiltFileMarker(FileSet& files, const std::deque<Kustomization>& kustomizations) : files_(files) {
    for (const Kustomization& layer : kustomizations) layers_.emplace(layer.file, &layer);
    for (const IndexedFile* file : files.files()) {
      if (file->skip_reason.empty()) {
        waiting_.push_back(file);
      } else {
        skipped_.emplace(file->path(), file);
      }
    }
  }

  void run() {
    while (!waiting_.empty()) {
      const IndexedFile& file = *waiting_.back();
      waiting_.pop_back();
      for (auto [layer, end] = layers_.equal_range(&file); layer != end; ++layer) {
        for (const std::string& path : layer->second->files) mark(path);
        for (const Kustomization* inner : layer->second->below) mark(inner->file->path());
      }
      // An example in a manual deploys nothing.
      if (skipped_.empty() || !is_data(file.region().language)) continue;
      for (const Object& object : file.objects) {
        for (const std::string_view folder : deployed_folders(object)) {
          for (const std::string& root : files_.repository().roots())
            mark_folder(resolve_path(root, folder));
        }
      }
    }
  }

 private:
  void mark(const std::string& path) {
    files_.mark_as_built(path);
    if (const auto file = skipped_.extract(path)) waiting_.push_back(file.mapped());
  }

  /// Its kustomization or, without one, every manifest in it.
  void mark_folder(const std::string& folder) {
    if (!folders_.insert(folder).second) return;
    const std::string prefix = folder.empty() ? "" : folder + "/";
    for (const std::string_view name : kKustomizationNames) {
      if (const IndexedFile* own = files_.find(prefix + std::string(name)))
        return mark(own->path());
    }
    for (auto next = skipped_.lower_bound(prefix);
         next != skipped_.end() && next->first.starts_with(prefix);) {
      const IndexedFile& file = *(next++)->second;
      if (one_of(extension_of(file.path()), {"yaml", "yml"})) mark(file.path());
    }
  }

  FileSet& files_;
  std::unordered_multimap<const IndexedFile*, const Kustomization*> layers_;
  /// Live files that have not been followed yet.
  std::vector<const IndexedFile*> waiting_;
  std::map<std::string_view, const IndexedFile*> skipped_;
  std::unordered_set<std::string> folders_;
};

}  // namespace

void mark_built_files(FileSet& files, const std::deque<Kustomization>& kustomizations) {
  BuiltFileMarker(files, kustomizations).run();
}

}  // namespace migrate
