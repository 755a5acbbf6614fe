#include "transforms/views/builds/overriders.hpp"

#include <algorithm>
#include <utility>

#include "transforms/views/commands/patch_trace.hpp"
#include "transforms/views/index.hpp"

namespace migrate {
namespace {

std::vector<const Node*> counting_pointers(const Node& spec) {
  std::vector<const Node*> pointers;
  walk(spec, [&](const Node& node) {
    if (node.key() != "plaintext") return;
    for (const Node& overrider : node) {
      const auto path = ContainerPath::parse(overrider["path"].text());
      if (path && path->is_flags() && path->steps.size() > 2 && path->steps[2] != "-") {
        pointers.push_back(&overrider["path"]);
      }
    }
  });
  return pointers;
}

/// A selector with neither name nor labels is no evidence of being meant for this object.
bool selects(const Node& selector, const Object& object) {
  if (object.is_reference || selector["kind"].text() != object.kind) return false;
  if (const Node& name = selector["name"]) return name.text() == object.name;
  const Node& labels = selector.at("labelSelector.matchLabels");
  return labels.size() > 0 && std::all_of(labels.begin(), Node::end(), [&](const Node& label) {
           return object.node->at("metadata.labels")[label.key()].text() == label.text();
         });
}

std::vector<const Object*> selected_by(const Node& selectors, const Index& index) {
  std::vector<const Object*> selected;
  for (const IndexedFile* file : index.files()) {
    for (const Object& object : file->objects) {
      const auto picks = [&](const Node& selector) { return selects(selector, object); };
      if (std::any_of(selectors.begin(), Node::end(), picks)) selected.push_back(&object);
    }
  }
  return selected;
}

}  // namespace

std::vector<Patch> link_overriders(const Index& index) {
  std::vector<Patch> patches;
  for (const IndexedFile* file : index.files()) {
    for (const Object& policy : file->objects) {
      if (!policy.is("policy.karmada.io", "OverridePolicy") &&
          !policy.is("policy.karmada.io", "ClusterOverridePolicy")) {
        continue;
      }
      const Node& spec = (*policy.node)["spec"];
      Patch patch{.late_pointers = counting_pointers(spec), .scope = policy.node};
      if (patch.late_pointers.empty()) continue;
      patch.targets = selected_by(spec["resourceSelectors"], index);
      patches.push_back(std::move(patch));
    }
  }
  return patches;
}

}  // namespace migrate
