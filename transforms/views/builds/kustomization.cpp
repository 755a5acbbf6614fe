#include "transforms/views/builds/kustomization.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>

#include "transforms/core/limits.hpp"
#include "transforms/core/path.hpp"
#include "transforms/core/text.hpp"
#include "transforms/syntax/parse.hpp"

namespace migrate {
namespace {

bool is_remote(std::string_view entry) {
  return contains(entry, "://") || contains(entry, "?ref=") || contains(entry, ".git/") ||
         entry.starts_with("git@") || entry.starts_with("git::") || entry.starts_with("github.com");
}

/// kustomize fetches a URL wherever it expects a file, and reads keys more loosely than any list of
/// them could say. So a URL counts unless it stands where only data does.
bool names_url(const Node& node) {
  if (one_of(node.key(), {"literals", "patch", "metadata", "annotations", "commonAnnotations",
                          "pairs", "valuesInline", "postBuild"})) {
    return false;
  }
  const std::string text = lowercase(node.text());
  const auto is_url = [&](std::size_t at) { return glob_match("http*://*", text.substr(at)); };
  return std::ranges::any_of(node, names_url) ||
         (!contains(text, "\n") && (is_url(0) || is_url(text.find('=') + 1)));
}

const IndexedFile* kustomization_in(const FileSet& files, std::string_view folder) {
  for (const std::string_view name : kKustomizationNames) {
    if (const IndexedFile* file = files.find(resolve_path(folder, name))) return file;
  }
  return nullptr;
}

class KustomizationReader {
 public:
  explicit KustomizationReader(FileSet& files) : files_(files) {}

  std::deque<Kustomization> read() && {
    // A copy, since reading loads more files.
    const std::vector<IndexedFile*> files = files_.files();
    for (const IndexedFile* file : files) {
      if (has(kKustomizationNames, base_name(file->path()))) of_file(*file);
    }
    for (const IndexedFile* file : files) {
      for (const Object& object : file->objects) read_embedded(*file, object);
    }
    return std::move(all_);
  }

 private:
  Kustomization& of_file(const IndexedFile& file) {
    if (const auto known = by_file_.find(&file); known != by_file_.end()) return *known->second;
    const Node& root = file.region().root();
    Kustomization& read = all_.emplace_back(Kustomization{
        root.in_any_case("kind").text() == "Component" ? Kustomization::Type::Component
                                                       : Kustomization::Type::Folder,
        &file,
        std::string(folder_of(file.path())),
        {&root},
        {file.path()}});
    by_file_[&file] = &read;
    if (!file.source.file().problem.empty() || file.region().error)
      out_of_sight(read, fmt::format("{} cannot be read", file.path()));
    being_read_.push_back(&read);
    read_paths(read, root);
    being_read_.pop_back();
    return read;
  }

  static void out_of_sight(Kustomization& layer, std::string why) {
    layer.obstacle = std::move(why);
    layer.has_unseen_resources = true;
  }

  std::optional<std::string> resolve(Kustomization& layer, std::string_view entry) {
    std::optional<std::string> path = path_of_entry(files_, layer.folder, entry);
    if (!path) {
      layer.obstacle =
          is_remote(entry) ? "it needs the network" : "it reads a file outside the repository";
    } else if (*path != resolve_path(layer.folder, entry)) {
      layer.obstacle = "it reads through a symbolic link";
    }
    return path;
  }

  void add_file(Kustomization& layer, std::string_view entry) {
    if (entry.empty() || is_inline_yaml(entry)) return;
    if (const std::optional<std::string> path = resolve(layer, entry)) layer.files.push_back(*path);
  }

  /// Null where the folder has no kustomization, or where following it would not end.
  const Kustomization* include(Kustomization& layer, const std::string& folder) {
    const IndexedFile* file = kustomization_in(files_, folder);
    if (file == nullptr) return nullptr;
    const auto is_same = [&](const Kustomization* outer) { return outer->file == file; };
    if (being_read_.size() > limits::kNesting || std::ranges::any_of(being_read_, is_same)) {
      out_of_sight(layer, "its bases include one another");
      return nullptr;
    }
    Kustomization& inner = of_file(*file);
    inner.is_included = true;
    return layer.below.emplace_back(&inner);
  }

  void add_resource(Kustomization& layer, const std::optional<std::string>& path,
                    bool is_component) {
    if (!path) {
      layer.has_unseen_resources = true;
    } else if (const Kustomization* inner = include(layer, *path)) {
      (is_component ? layer.components : layer.bases).push_back(inner);
    } else {
      layer.resources.push_back(layer.files.emplace_back(*path));
    }
  }

  /// The keys that name files, in a kustomization or in the configuration of a built-in plugin.
  void add_named_files(Kustomization& layer, const Node& map) {
    const auto add_each = [&](const Node& value, bool has_keys) {
      add_file(layer, value.text());
      for (const Node& item : value) {
        add_file(layer, item.is_map()
                            ? item.in_any_case("path").text()
                            : item.text().substr(has_keys ? item.text().find('=') + 1 : 0));
      }
    };
    for (const std::string_view key :
         {"paths", "env", "envs", "crds", "configurations", "patches", "patchesStrategicMerge",
          "patchesJson6902", "replacements", "targetFilePath"}) {
      add_each(map.in_any_case(key), false);
    }
    add_each(map.in_any_case("files"), true);
    if (names_url(map)) layer.obstacle = "it needs the network";
  }

  /// An entry of `transformers`, `generators` or `validators`: YAML, a file, or a folder of files.
  std::vector<const Node*> plugins_in(Kustomization& layer, const Node& entry) {
    if (is_inline_yaml(entry.text())) return embed(entry, Language::Yaml).roots;
    const std::optional<std::string> path = resolve(layer, entry.text());
    if (!path) return {&entry};
    const Kustomization* inner = include(layer, *path);
    if (inner == nullptr) layer.files.push_back(*path);
    std::vector<const Node*> plugins;
    // A folder that does more than list its files can turn them into anything.
    const auto only_lists = [](const Node& field) {
      return one_of(field.key(), {"apiVersion", "kind", "resources"});
    };
    if (inner != nullptr &&
        (!inner->below.empty() || !std::ranges::all_of(*inner->specs.front(), only_lists))) {
      plugins.push_back(&entry);
    }
    for (const std::string& name : inner == nullptr ? std::vector{*path} : inner->resources) {
      const IndexedFile* file = files_.load(name);
      if (file == nullptr || file->region().roots.empty()) plugins.push_back(&entry);
      if (file != nullptr) std::ranges::copy(file->region().roots, std::back_inserter(plugins));
    }
    return plugins;
  }

  void add_plugins(Kustomization& layer, const Node& spec, std::string_view key) {
    for (const Node& entry : spec.in_any_case(key)) {
      for (const Node* plugin : plugins_in(layer, entry)) {
        if (plugin->is_null()) continue;
        add_named_files(layer, *plugin);
        add_file(layer, plugin->in_any_case("path").text());
        if (key == "transformers") layer.transformers.push_back(plugin);
        if ((*plugin)["apiVersion"].text() == "builtin" &&
            !(*plugin)["kind"].text().starts_with("Helm"))
          continue;
        layer.obstacle = "it needs a plugin";
        layer.has_unseen_resources |= key == "generators";
      }
    }
  }

  void read_paths(Kustomization& layer, const Node& spec) {
    for (const std::string_view key : {"resources", "bases", "components"}) {
      for (const Node& entry : spec.in_any_case(key))
        add_resource(layer, resolve(layer, entry.text()), key == "components");
    }
    add_named_files(layer, spec);
    add_file(layer, spec.in_any_case("openapi").in_any_case("path").text());
    for (const std::string_view key : {"configMapGenerator", "secretGenerator"}) {
      for (const Node& generator : spec.in_any_case(key)) add_named_files(layer, generator);
    }
    for (const std::string_view key : {"transformers", "generators", "validators"})
      add_plugins(layer, spec, key);
    if (spec.in_any_case("helmCharts") || spec.in_any_case("helmChartInflationGenerator"))
      out_of_sight(layer, "it renders a Helm chart");
  }

  /// Flux and Argo CD patch a folder of the repository, and Flux also what Helm renders.
  void read_embedded(const IndexedFile& file, const Object& object) {
    if (!object.group.ends_with(".fluxcd.io") && object.group != "argoproj.io") return;
    const Node& spec = (*object.node)["spec"];
    if (object.is("kustomize.toolkit.fluxcd.io", "Kustomization"))
      add_embedded(file, spec, spec["path"].text());
    for (const Node& renderer : spec["postRenderers"])
      add_embedded(file, renderer["kustomize"], std::nullopt);
    const Node& application = object.kind == "ApplicationSet" ? spec.at("template.spec") : spec;
    add_embedded(file, application.at("source.kustomize"), application.at("source.path").text());
    for (const Node& source : application["sources"])
      add_embedded(file, source["kustomize"], source["path"].text());
  }

  /// Both tools add to the folder's own kustomization, so their patches are part of its layer.
  void add_embedded(const IndexedFile& file, const Node& spec,
                    std::optional<std::string_view> path) {
    if (!spec["patches"] && !spec["components"] && !spec["patchesStrategicMerge"] &&
        !spec["patchesJson6902"])
      return;
    Kustomization layer;
    for (const std::string& root :
         path ? files_.repository().roots() : std::vector<std::string>{}) {
      // A variable in the path may stand for any folder below the part that is written out.
      const std::size_t variable = path->find_first_of("${");
      const std::optional<std::string> folder = path_of_entry(
          files_, root,
          fmt::format("./{}", variable == npos ? *path : folder_of(path->substr(0, variable))));
      if (!folder || !layer.specs.empty() || !layer.files.empty()) continue;
      if (const IndexedFile* own = variable == npos ? kustomization_in(files_, *folder) : nullptr) {
        layer = of_file(*own);
        of_file(*own).is_included = true;
      } else {
        layer.folder = *folder;
        add_folder(layer);
      }
    }
    layer.has_unseen_resources |= layer.files.empty() && layer.below.empty();
    layer.type = Kustomization::Type::Embedded;
    layer.file = &file;
    layer.is_included = false;
    layer.specs.push_back(&spec);
    read_paths(layer, spec);
    all_.push_back(std::move(layer));
  }

  /// Without a kustomization, Flux takes each subfolder that has one, and every other YAML file.
  void add_folder(Kustomization& layer) {
    for (const std::string& path : files_.repository().list(layer.folder)) {
      std::string resource = path;
      for (std::string_view folder = folder_of(path); folder.size() > layer.folder.size();
           folder = folder_of(folder)) {
        if (kustomization_in(files_, folder) != nullptr) resource = folder;
      }
      const bool is_new_folder =
          resource != path && (layer.bases.empty() || layer.bases.back()->folder != resource);
      if (is_new_folder || (resource == path && one_of(extension_of(path), {"yaml", "yml"}))) {
        add_resource(layer, files_.repository().resolve(resource), false);
      }
    }
  }

  FileSet& files_;
  std::deque<Kustomization> all_;
  std::unordered_map<const IndexedFile*, Kustomization*> by_file_;
  std::vector<const Kustomization*> being_read_;
};

}  // namespace

std::vector<const Node*> Kustomization::fields(std::string_view key) const {
  std::vector<const Node*> found;
  for (const Node* spec : specs) {
    if (const Node& field = spec->in_any_case(key)) found.push_back(&field);
  }
  return found;
}

std::vector<const Node*> Kustomization::items(std::string_view key) const {
  std::vector<const Node*> found;
  for (const Node* field : fields(key)) {
    for (const Node& item : *field) found.push_back(&item);
  }
  return found;
}

std::deque<Kustomization> read_kustomizations(FileSet& files) {
  return KustomizationReader(files).read();
}

bool is_inline_yaml(std::string_view entry) {
  return contains(entry, "\n") || contains(entry, ": ") || entry.starts_with('[') ||
         entry.starts_with('{');
}

std::optional<std::string> path_of_entry(FileSet& files, std::string_view folder,
                                         std::string_view entry) {
  if (is_remote(entry) || entry.starts_with('/')) return std::nullopt;
  std::string path = resolve_path(folder, entry);
  // A search follows no links, so what it has found needs no look at the file system.
  const bool is_known = files.find(path) != nullptr || kustomization_in(files, path) != nullptr;
  return is_known ? path : files.repository().resolve(path);
}

}  // namespace migrate
