#include "transforms/views/builds/patch_reader.hpp"

#include "transforms/core/text.hpp"
#include "transforms/syntax/parse.hpp"

namespace migrate {
namespace {

const Node* pointer_to(const Node& node) { return node ? &node.resolved() : nullptr; }

struct PatchReader {
  FileSet& files;
  const Kustomization& layer;
  const Node* holder = nullptr;
  std::vector<Patch> patches;

  /// What an entry stands for: itself, the YAML in its text, or the file that it names.
  std::vector<const Node*> documents(const Node& entry, const Node& target = Node::missing()) {
    if (!entry || entry.is_null()) return {};
    if (!entry.is_scalar()) return {&entry.resolved()};
    const Region* region = nullptr;
    if (is_inline_yaml(entry.text())) {
      region = &embed(entry, Language::Yaml);
    } else if (const std::optional<std::string> path =
                   path_of_entry(files, layer.folder, entry.text())) {
      const IndexedFile* file = files.load(*path);
      if (file == nullptr) return {};
      region = &file->region();
      // Kustomize reads a patch as YAML whatever its name is.
      if (region->language == Language::Text && region->root())
        region = &embed(region->root(), Language::Yaml);
    }
    if (region != nullptr && !region->error && is_data(region->language) &&
        region->source->file().problem.empty())
      return region->roots;
    patches.push_back({Patch::Type::Unreadable,
                       pointer_to(target),
                       &entry,
                       holder,
                       {},
                       region == nullptr ? "" : region->text});
    return {};
  }

  void add_bodies(const Node& entry, const Node& target) {
    for (const Node* body : documents(entry, target)) {
      if (body->is_scalar()) continue;
      patches.push_back({body->is_list() ? Patch::Type::Json : Patch::Type::Merge,
                         pointer_to(target), body, holder});
      if (body->is_list()) read_operations(*body, patches.back().operations);
    }
  }

  void add_patch(const Node& entry) {
    if (entry.is_scalar()) add_bodies(entry, Node::missing());
    const std::size_t before = patches.size();
    const Node& target = entry.in_any_case("target");
    for (const std::string_view key : {"path", "patch", "jsonOp"})
      add_bodies(entry.in_any_case(key), target);
    if (patches.size() == before) add_paths(target, Node::missing());
  }

  void add_paths(const Node& selector, const Node& paths, bool writes = false) {
    if (!selector.is_map()) return;
    Patch& patch = patches.emplace_back(
        Patch{Patch::Type::Paths, pointer_to(selector), pointer_to(selector), holder});
    walk(paths, [&](const Node& path) {
      if (path.is_scalar())
        patch.operations.push_back({Operation::Verb::Reach, &path, &path, nullptr, writes});
    });
  }

  void add_replacement(const Node& replacement, bool may_name_file) {
    if (replacement.is_list()) {
      for (const Node& item : replacement) add_replacement(item, may_name_file);
      return;
    }
    for (const Node* document :
         documents(may_name_file ? replacement.in_any_case("path") : Node::missing()))
      add_replacement(*document, false);
    const Node& source = replacement.in_any_case("source");
    add_paths(source, source.in_any_case("fieldPath"));
    for (const Node& target : replacement.in_any_case("targets")) {
      add_paths(target.in_any_case("select"), target.in_any_case("fieldPaths"), true);
      for (const Node& rejected : target.in_any_case("reject"))
        add_paths(rejected, Node::missing());
    }
  }

  void add_field_specs(const Node& configuration) {
    walk(configuration, [&](const Node& node) {
      if (node["kind"] && !node["apiVersion"]) add_paths(node, node["path"]);
    });
  }
};

}  // namespace

std::vector<Patch> read_patches(FileSet& files, const Kustomization& layer, std::string_view key) {
  PatchReader reader{files, layer};
  for (const Node* entry : layer.items(key)) {
    reader.holder = entry;
    if (key == "patchesStrategicMerge") {
      reader.add_bodies(*entry, Node::missing());
    } else if (key == "replacements") {
      reader.add_replacement(*entry, true);
    } else if (key == "vars") {
      reader.add_paths(entry->in_any_case("objref"),
                       entry->in_any_case("fieldref").in_any_case("fieldpath"));
    } else if (key == "configurations") {
      for (const Node* document : reader.documents(*entry)) reader.add_field_specs(*document);
    } else {
      reader.add_patch(*entry);
    }
  }
  return std::move(reader.patches);
}

std::vector<Patch> read_transformer(FileSet& files, const Kustomization& layer,
                                    const Node& transformer) {
  if (transformer.is_scalar())
    return {{Patch::Type::Unreadable, nullptr, &transformer, &transformer}};
  PatchReader reader{files, layer, &transformer};
  if (transformer["kind"].text().starts_with("Patch")) reader.add_patch(transformer);
  for (const Node& entry : transformer["paths"]) reader.add_bodies(entry, Node::missing());
  reader.add_bodies(transformer["patches"], Node::missing());
  reader.add_replacement(transformer["replacements"], true);
  reader.add_field_specs(transformer["fieldSpecs"]);
  return std::move(reader.patches);
}

}  // namespace migrate
