#include "transforms/passes/conversion/class_links.hpp"

#include <algorithm>
#include <iterator>

#include "transforms/core/text.hpp"
#include "transforms/syntax/parse.hpp"

namespace migrate {
namespace {

/// Whether the `matchResources` of a class's selector take in the template that a reference names.
Answer selects_template(const Node& selector, const Node& reference) {
  const Node& match = selector["matchResources"];
  for (const Node* outer = &reference; outer->parent != nullptr; outer = outer->parent) {
    if (outer->key() == "controlPlane")
      return match["controlPlane"].text() == "true" ? Answer::Yes : Answer::No;
    if (!(*outer)["class"]) continue;
    const Node& names =
        match[outer->parent->key() == "machinePools" ? "machinePoolClass"
                                                     : "machineDeploymentClass"]["names"];
    const std::string_view name = (*outer)["class"].text();
    Answer answer = Answer::No;
    for (const Node& pattern : names) {
      if (pattern.text() == name || glob_match(pattern.text(), name)) return Answer::Yes;
      if (is_templated(pattern.text()) || is_templated(name)) answer = Answer::Maybe;
    }
    return answer;
  }
  return match["infrastructureCluster"].text() == "true" ? Answer::Yes : Answer::No;
}

/// A `valueFrom.template` that is a YAML map or list around its actions is converted like a value.
std::vector<Operation> with_templates_read(std::vector<Operation> operations) {
  for (Operation& operation : operations) {
    const Node& text = operation.node->at("valueFrom.template");
    if (!text.is_scalar() || operation.path->key() != "path") continue;
    const Region& region = embed(text.resolved(), Language::Yaml);
    const bool is_data =
        region.roots.size() == 1 && region.unread.empty() && region.root().size() > 0;
    if (is_data) operation.value = &region.root();
  }
  return operations;
}

}  // namespace

void ClassLinker::add_class_patch(const Patch& patch, Answer comes_next) {
  const std::vector<std::size_t> holders = items_.items_at(*patch.holder);
  if (holders.empty() || !table_.has_kind((*patch.selector)["kind"].text())) return;
  const std::size_t selector = items_.item_for(*patch.selector, PatchItems::Role::Selector);
  const std::size_t paths_item = items_.item_for(*patch.body, PatchItems::Role::PatchPaths);
  items_.link(paths_item, {selector});
  items_[paths_item].holder = holders.front();
  items_[paths_item].risk = items_[selector].risk;
  items_.set_operations(paths_item, with_templates_read(patch.operations), true);
  const bool is_conditional = static_cast<bool>((*patch.body->parent->parent)["enabledIf"]);
  for (const std::size_t reference : class_references(holders.front(), items_[selector].kind)) {
    items_.link(selector, {reference});
    const Answer answer =
        std::min(comes_next, selects_template(*patch.selector, *items_[reference].node));
    if (answer == Answer::No || items_[reference].api.version != items_[selector].api.version)
      continue;
    std::size_t& last = last_class_use_.try_emplace({patch.holder, reference}, npos).first->second;
    last = items_.add_use({reference, paths_item, last, answer == Answer::Yes && !is_conditional});
  }
}

void ClassLinker::add_patches_for_class(const Patch& patch) {
  for (const Operation& operation : patch.operations) {
    const std::string_view path = operation.path->text();
    if (!path.starts_with("/spec/patches") || operation.value == nullptr) continue;
    std::vector<const Object*> classes = patch.targets;
    classes.insert(classes.end(), patch.possible_targets.begin(), patch.possible_targets.end());
    if (contains(path, "/jsonPatches")) {
      items_.add_obstacle(*operation.path, items_.manifests_for(classes), [](const Conversion&) {
        return "this changes an operation of a ClusterClass, which cannot be converted apart "
               "from its selector; write the whole definition";
      });
    }
    walk(*operation.value, [&](const Node& definition) {
      for (const Object* holder : definition["jsonPatches"] && definition["selector"]
                                      ? classes
                                      : std::vector<const Object*>()) {
        Patch added{Patch::Type::ClusterClass, &definition["selector"], &definition, holder->node};
        read_operations(definition["jsonPatches"], added.operations);
        add_class_patch(added, path == "/spec/patches/-" ? Answer::Maybe : Answer::No);
      }
    });
  }
}

std::vector<std::size_t> ClassLinker::class_references(std::size_t item, std::string_view kind) {
  std::vector<std::size_t> references;
  walk(items_[item].is_object() ? (*items_[item].node)["spec"] : Node::missing(),
       [&](const Node& node) {
         if (one_of(node.key(), {"ref", "templateRef"}) && node["kind"].text() == kind)
           std::ranges::copy(items_.items_at(node), std::back_inserter(references));
       });
  for (const std::size_t under : items_[item].links)
    std::ranges::copy(class_references(under, kind), std::back_inserter(references));
  return references;
}

}  // namespace migrate
