#include <algorithm>
#include <unordered_map>

#include <fmt/format.h>

#include "transforms/passes/conversion/class_links.hpp"
#include "transforms/passes/fields/field_finder.hpp"
#include "transforms/views/builds/selector.hpp"
#include "transforms/views/index.hpp"

namespace migrate {
namespace {

using Role = ConversionItem::Role;

const Node* listed_entry(const Patch& patch) {
  const Node* list = patch.holder->parent;
  const bool is_listed = patch.holder->kind == Kind::Map && list != nullptr &&
                         one_of(list->key(), {"patches", "patchesJson6902"});
  return is_listed ? patch.holder : nullptr;
}

class PatchLinker {
 public:
  PatchLinker(const Index& index, const ConversionTable& table, ConversionItems& items)
      : index_(index), table_(table), items_(items) {}

  void find() {
    for (const Patch& patch : index_.builds().patches()) {
      if (patch.type == Patch::Type::OverridePolicy) {
        add_overriders(patch);
      } else if (patch.type == Patch::Type::ClusterClass) {
        classes_.add_class_patch(patch, Answer::Yes);
      } else if (patch.type != Patch::Type::Script) {
        add_patch(patch);
      }
    }
    for (const Patch& patch : index_.builds().patches()) {
      if (patch.is_json()) classes_.add_patches_for_class(patch);
    }
    add_build_uses();
  }

 private:
  /// The objects that a patch may reach change together with it, as those that it does reach do.
  void add_patch(const Patch& patch) {
    std::vector<const Object*> objects = patch.targets;
    objects.insert(objects.end(), patch.possible_targets.begin(), patch.possible_targets.end());
    std::vector<std::size_t> targets = linked_.manifests_for(objects);
    if (patch.selector != nullptr) {
      const std::size_t selector = linked_.item_for(*patch.selector, Role::Selector);
      linked_.link(selector, targets);
      items_[selector].targets_remote_base |= patch.may_reach_unseen;
      if (!patch.targets_at_other_version.empty()) keep_missing(patch, selector);
      targets = {selector};
    }
    std::vector<std::size_t> members;
    if (patch.is_merge()) {
      members = merge_patch_items(patch, objects);
      for (const std::size_t body : members) add_kindless_references(*patch.body, objects, body);
    } else if (patch.type == Patch::Type::Unreadable) {
      linked_.add_obstacle(*patch.body, targets, [](const Conversion& conversion) {
        return fmt::format(
            "this patch cannot be read, so it cannot follow its target to {}; mend its YAML, or "
            "convert both by hand",
            conversion.to.version);
      });
    } else if (!patch.operations.empty()) {
      members = {add_patch_paths(patch, objects)};
    }
    for (const std::size_t member : members) {
      linked_.link(member, targets);
      items_[member].targets_remote_base |= patch.may_reach_unseen;
      items_[member].misses_by_version |= !patch.targets_at_other_version.empty();
    }
    if (!members.empty()) item_of_patch_[&patch] = members.front();
  }

  /// A patch that misses an object today must not reach it once either has a new version.
  void keep_missing(const Patch& patch, std::size_t selector) {
    items_[selector].misses_by_version = true;
    const Selector target(*patch.selector);
    const Node& version = patch.selector->in_any_case("version");
    for (const std::size_t object : linked_.manifests_for(patch.targets_at_other_version)) {
      linked_.add_obstacle(
          version ? version : *patch.selector, {object},
          [pattern = target.version](const Conversion& conversion) {
            if (pattern.matches(conversion.to.version) == Answer::No) return std::string();
            return fmt::format(
                "this target misses an object that is at {}, and would start to patch it "
                "at {}; remove the patch, or remove version so that it applies",
                conversion.from.version, conversion.to.version);
          });
    }
  }

  /// With a target, kustomize ignores a merge patch's own header, so the objects decide its steps.
  std::vector<std::size_t> merge_patch_items(const Patch& patch,
                                             const std::vector<const Object*>& objects) {
    std::vector<std::size_t> bodies = linked_.items_at(*patch.body);
    std::erase_if(bodies, [&](std::size_t body) { return items_[body].role != Role::MergePatch; });
    if (patch.selector == nullptr) return bodies;
    const auto known = std::ranges::find_if(
        objects, [&](const Object* object) { return table_.has_kind(object->kind); });
    const ConversionItem& model =
        items_[known != objects.end() ? linked_.manifest_for(**known)
                                      : linked_.item_for(*patch.selector, Role::Selector)];
    if (!table_.has_kind(model.kind) || (known == objects.end() && !bodies.empty())) return bodies;
    if (bodies.empty()) bodies = {linked_.item_for(*patch.body, Role::MergePatch)};
    ConversionItem& body = items_[bodies.front()];
    if (!body.links.empty()) return bodies;
    if (body.kind != model.kind || body.api.group != model.api.group ||
        body.api.version != model.api.version)
      body.api_version = nullptr;
    body.api = model.api;
    body.kind = model.kind;
    return bodies;
  }

  /// Records which patch lies on which in each build.
  void add_build_uses() {
    std::unordered_map<const Application*, std::size_t> use_of{{nullptr, npos}};
    for (const Application& application : index_.builds().applications()) {
      const Patch& patch = *application.patch;
      if (application.object == nullptr) continue;
      const std::size_t target = linked_.manifest_for(*application.object);
      std::size_t use = use_of.at(application.before);
      if (patch.type != Patch::Type::Paths) {
        const auto item = item_of_patch_.find(&patch);
        use = linked_.add_use({target, item == item_of_patch_.end() ? npos : item->second, use,
                               application.is_certain, listed_entry(patch)});
        if (!can_simulate(patch, items_[target])) items_.uses.back().patch = npos;
      }
      use_of[&application] = use;
      if (application.is_last && use != npos) items_[target].uses.push_back(use);
    }
  }

  /// A schema can make kustomize merge lists, and a header of another version fails the build.
  bool can_simulate(const Patch& patch, const ConversionItem& target) const {
    const auto item = item_of_patch_.find(&patch);
    return item != item_of_patch_.end() && patch.scope->fields("openapi").empty() &&
           (patch.selector != nullptr || items_[item->second].api.version == target.api.version);
  }

  std::size_t add_patch_paths(const Patch& patch, const std::vector<const Object*>& objects) {
    const std::size_t paths_item = linked_.item_for(
        patch.is_json() ? *patch.body : *patch.operations.front().path, Role::PatchPaths);
    if (!items_[paths_item].operations.empty()) return paths_item;
    add_versions(patch.operations, objects.empty() ? Node::missing() : *objects.front()->node,
                 paths_item);
    linked_.set_operations(paths_item, patch.operations,
                           table_.has_kind(objects.empty() ? "" : objects.front()->kind));
    return paths_item;
  }

  /// An operation may set a reference's version alone; its kind is another's value, or the base's.
  void add_versions(const std::vector<Operation>& operations, const Node& base,
                    std::size_t paths_item) {
    for (const Operation& operation : operations) {
      if (operation.value == nullptr || !operation.path->text().ends_with("/apiVersion")) continue;
      const Draft unedited;
      const std::string kind_path = replace_all(operation.path->text(), "/apiVersion", "/kind");
      const auto sets_kind =
          std::find_if(operations.begin(), operations.end(), [&](const Operation& other) {
            return other.value != nullptr && other.node->parent == operation.node->parent &&
                   other.path->text() == kind_path;
          });
      add_version(*operation.value,
                  sets_kind != operations.end()
                      ? *sets_kind->value
                      : FieldFinder{&unedited}.first(base, FieldPath::parse(kind_path)),
                  paths_item);
    }
  }

  /// A patch may give a reference's version alone; its kind is then the base's.
  void add_kindless_references(const Node& body, const std::vector<const Object*>& targets,
                               std::size_t holder) {
    const auto descend = [&](const Node& node, const Node& base, const auto& self) -> void {
      if (node["apiVersion"] && !node["kind"])
        add_version(node["apiVersion"], base["kind"], holder);
      for (const Node& entry : node.is_map() ? node : Node::missing())
        self(entry, base[entry.key()], self);
    };
    if (!targets.empty()) descend(body, *targets.front()->node, descend);
  }

  void add_version(const Node& value, const Node& kind, std::size_t holder) {
    if (!kind || !linked_.items_at(value).empty()) return;
    const Node& name = (*kind.parent)["name"];
    items_.add({.role = Role::Reference,
                .file = &index_.file_of(value),
                .node = &value.resolved(),
                .api_version = &value,
                .api = ApiVersion::parse(value.text()),
                .kind = kind.text(),
                .name = name.text(),
                .holder = holder});
  }

  void add_overriders(const Patch& policy) {
    const Node& selectors = policy.selector == nullptr ? Node::missing() : *policy.selector;
    const auto is_ours = [&](const Node& selector) {
      return table_.has_kind(selector["kind"].text());
    };
    if (std::none_of(selectors.begin(), Node::end(), is_ours)) return;
    const std::size_t paths_item = linked_.item_for(*policy.body, Role::PatchPaths);
    add_versions(policy.operations, Node::missing(), paths_item);
    for (const Node& selector : selectors)
      linked_.link(paths_item, {linked_.item_for(selector, Role::Selector)});
    linked_.set_operations(paths_item, policy.operations, true);
  }

  const Index& index_;
  const ConversionTable& table_;
  ConversionItems& items_;
  PatchItems linked_{index_, items_};
  ClassLinker classes_{table_, linked_};
  std::unordered_map<const Patch*, std::size_t> item_of_patch_;
};

}  // namespace

void add_patch_items(const Index& index, const ConversionTable& table, ConversionItems& items) {
  PatchLinker(index, table, items).find();
}

}  // namespace migrate
