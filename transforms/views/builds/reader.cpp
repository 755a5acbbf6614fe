#include "transforms/views/builds/reader.hpp"

#include "transforms/core/path.hpp"
#include "transforms/core/text.hpp"
#include "transforms/syntax/parse.hpp"
#include "transforms/views/index.hpp"

namespace migrate {
namespace {

const Node* pointer_to(const Node& node) { return node ? &node.resolved() : nullptr; }

class PatchReader {
 public:
  PatchReader(Index& index, std::string_view folder) : index_(index), folder_(folder) {}

  std::vector<Patch> read(const Node& kustomization) && {
    for (const Node& entry : kustomization["patchesStrategicMerge"])
      add_bodies(entry, Node::missing());
    for (const Node& entry : kustomization["patches"]) add_patch(entry);
    for (const Node& entry : kustomization["patchesJson6902"]) add_patch(entry);
    add_replacements(kustomization["replacements"]);
    for (const Node& variable : kustomization["vars"]) {
      const Node& field = variable["fieldref"];
      add_fields(variable["objref"], field["fieldpath"] ? field["fieldpath"] : field["fieldPath"]);
    }
    for (const Node& entry : kustomization["configurations"]) {
      for (const Node* document : documents(entry)) add_field_specs(*document);
    }
    for (const Node& entry : kustomization["transformers"]) {
      for (const Node* document : documents(entry)) add_transformer(*document);
    }
    return std::move(patches_);
  }

 private:
  /// What an entry stands for: itself, the YAML in its text, or the file that it names.
  std::vector<const Node*> documents(const Node& entry, const Node& target = Node::missing()) {
    if (!entry) return {};
    if (!entry.is_scalar()) return {&entry.resolved()};
    const Region* region = nullptr;
    if (contains(entry.text(), "\n") || contains(entry.text(), ": ") ||
        entry.text().starts_with('[')) {
      region = &embed(entry, Language::Yaml);
    } else if (const IndexedFile* file = index_.load(resolve_path(folder_, entry.text()))) {
      region = &file->region();
    } else {
      return {};
    }
    if (region->error || !is_data(region->language)) {
      patches_.push_back(
          {.selector = pointer_to(target), .unreadable = &entry, .unreadable_text = region->text});
      return {};
    }
    return region->roots;
  }

  void add_bodies(const Node& entry, const Node& target) {
    for (const Node* body : documents(entry, target)) {
      if (!body->is_scalar()) patches_.push_back({.selector = pointer_to(target), .body = body});
    }
  }

  void add_patch(const Node& entry) {
    if (entry.is_scalar()) add_bodies(entry, Node::missing());
    const std::size_t before = patches_.size();
    for (const std::string_view key : {"path", "patch", "jsonOp"})
      add_bodies(entry[key], entry["target"]);
    if (patches_.size() == before) add_fields(entry["target"], Node::missing());
  }

  void add_fields(const Node& selector, const Node& paths) {
    if (!selector.is_map()) return;
    Patch& patch = patches_.emplace_back(Patch{.selector = pointer_to(selector)});
    if (paths.is_scalar()) patch.field_paths.push_back(&paths);
    for (const Node& path : paths) patch.field_paths.push_back(&path);
  }

  void add_replacements(const Node& replacement) {
    if (replacement.is_list()) {
      for (const Node& item : replacement) add_replacements(item);
      return;
    }
    // A file of replacements cannot name another.
    if (replacement.parent != nullptr && replacement.parent->key() == "replacements") {
      for (const Node* document : documents(replacement["path"])) add_replacements(*document);
    }
    add_fields(replacement["source"], replacement["source"]["fieldPath"]);
    for (const Node& target : replacement["targets"]) {
      add_fields(target["select"], target["fieldPaths"]);
      for (const Node& rejected : target["reject"]) add_fields(rejected, Node::missing());
    }
  }

  void add_field_specs(const Node& configuration) {
    walk(configuration, [&](const Node& node) {
      if (node["kind"] && !node["apiVersion"]) add_fields(node, node["path"]);
    });
  }

  void add_transformer(const Node& transformer) {
    if (transformer["kind"].text().starts_with("Patch")) add_patch(transformer);
    for (const Node& entry : transformer["paths"]) add_bodies(entry, Node::missing());
    add_bodies(transformer["patches"], Node::missing());
    add_replacements(transformer["replacements"]);
    add_field_specs(transformer["fieldSpecs"]);
  }

  Index& index_;
  std::string_view folder_;
  std::vector<Patch> patches_;
};

}  // namespace

std::vector<Patch> read_patches(Index& index, const Node& kustomization, std::string_view folder) {
  return PatchReader(index, folder).read(kustomization);
}

}  // namespace migrate
