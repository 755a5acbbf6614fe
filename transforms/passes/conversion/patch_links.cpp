#include <algorithm>
#include <map>
#include <unordered_map>

#include <fmt/format.h>

#include "transforms/passes/conversion/items.hpp"
#include "transforms/passes/fields/field_finder.hpp"
#include "transforms/syntax/parse.hpp"
#include "transforms/views/builds/selector.hpp"
#include "transforms/views/index.hpp"

namespace migrate {
namespace {

using Role = ConversionItem::Role;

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
        add_class_patch(patch, Answer::Yes);
      } else if (patch.type != Patch::Type::Script) {
        add_patch(patch);
      }
    }
    for (const Patch& patch : index_.builds().patches()) {
      if (patch.is_json()) add_patches_for_class(patch);
    }
    add_build_uses();
  }

 private:
  /// The items at a node: one for each route through aliases.
  std::vector<std::size_t> items_at(const Node& node) {
    for (; mapped_ < items_.size(); ++mapped_) at_node_.emplace(items_[mapped_].node, mapped_);
    std::vector<std::size_t> found;
    const auto [first, last] = at_node_.equal_range(&node.resolved());
    for (auto entry = first; entry != last; ++entry) found.push_back(entry->second);
    return found;
  }

  std::size_t item_for(const Node& node, Role role) {
    for (const std::size_t known : items_at(node)) {
      if (role == Role::Selector && items_[known].role == Role::Unlisted) items_[known].role = role;
      if (items_[known].role == role ||
          (role == Role::Selector && items_[known].role == Role::Reference))
        return known;
    }
    const IndexedFile& file = index_.file_of(node);
    return items_.add(role == Role::Selector ? selector_item(file, node)
                                             : ConversionItem{role, &file, &node.resolved()});
  }

  void add_obstacle(const Node& place, std::vector<std::size_t> objects,
                    std::function<std::string(const Conversion&)> objection) {
    items_.add({.role = Role::Obstacle,
                .file = &index_.file_of(place),
                .node = &place,
                .links = std::move(objects),
                .objection = std::move(objection)});
  }

  /// Objects of kinds that never convert are items too, since a shared patch must suit them.
  std::size_t manifest_for(const Object& object) {
    const std::vector<std::size_t> known = items_at(*object.node);
    if (!known.empty()) return known.front();
    return items_.add({Role::Manifest,
                       &index_.file_of(*object.node),
                       object.node,
                       &(*object.node)["apiVersion"],
                       {object.group, object.version},
                       object.kind,
                       object.name});
  }

  void link(std::size_t item, const std::vector<std::size_t>& others) {
    items_[item].links.insert(items_[item].links.end(), others.begin(), others.end());
  }

  /// The references in the operations' values are withheld when the patch is.
  void set_operations(std::size_t paths_item, std::vector<Operation> operations,
                      bool is_for_known_kind) {
    for (const Operation& operation : operations) {
      walk(operation.value != nullptr ? *operation.value : Node::missing(), [&](const Node& node) {
        const bool is_class_selector = node.parent != nullptr && (*node.parent)["jsonPatches"];
        for (const std::size_t inner :
             node.is_map() ? items_at(node) : std::vector<std::size_t>{}) {
          items_[inner].holder = paths_item;
          if (items_[inner].role == Role::Unlisted && is_for_known_kind && !is_class_selector)
            items_[inner].role = Role::Reference;
        }
      });
    }
    items_[paths_item].operations = std::move(operations);
  }

  std::vector<std::size_t> manifests_for(const std::vector<const Object*>& objects) {
    std::vector<std::size_t> manifests;
    manifests.reserve(objects.size());
    for (const Object* object : objects) manifests.push_back(manifest_for(*object));
    return manifests;
  }

  /// The objects that a patch may reach change together with it, as those that it does reach do.
  void add_patch(const Patch& patch) {
    std::vector<const Object*> objects = patch.targets;
    objects.insert(objects.end(), patch.possible_targets.begin(), patch.possible_targets.end());
    std::vector<std::size_t> targets = manifests_for(objects);
    if (patch.selector != nullptr) {
      const std::size_t selector = item_for(*patch.selector, Role::Selector);
      link(selector, targets);
      items_[selector].targets_remote_base |= patch.may_reach_unseen;
      if (!patch.targets_at_other_version.empty()) keep_missing(patch, selector);
      targets = {selector};
    }
    std::vector<std::size_t> members;
    if (patch.is_merge()) {
      members = merge_patch_items(patch, objects);
      for (const std::size_t body : members) add_kindless_references(*patch.body, objects, body);
    } else if (patch.type == Patch::Type::Unreadable) {
      add_obstacle(*patch.body, targets, [](const Conversion& conversion) {
        return fmt::format(
            "this patch cannot be read, so it cannot follow its target to {}; mend its YAML, or "
            "convert both by hand",
            conversion.to.version);
      });
    } else if (!patch.operations.empty()) {
      members = {add_patch_paths(patch, objects)};
    }
    for (const std::size_t member : members) {
      link(member, targets);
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
    for (const std::size_t object : manifests_for(patch.targets_at_other_version)) {
      add_obstacle(version ? version : *patch.selector, {object},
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
    std::vector<std::size_t> bodies = items_at(*patch.body);
    std::erase_if(bodies, [&](std::size_t body) { return items_[body].role != Role::MergePatch; });
    if (patch.selector == nullptr) return bodies;
    const auto known = std::ranges::find_if(
        objects, [&](const Object* object) { return table_.has_kind(object->kind); });
    const ConversionItem& model =
        items_[known != objects.end() ? manifest_for(**known)
                                      : item_for(*patch.selector, Role::Selector)];
    if (!table_.has_kind(model.kind) || (known == objects.end() && !bodies.empty())) return bodies;
    if (bodies.empty()) bodies = {item_for(*patch.body, Role::MergePatch)};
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
      const std::size_t target = manifest_for(*application.object);
      std::size_t use = use_of.at(application.before);
      if (patch.type != Patch::Type::Paths) {
        const auto item = item_of_patch_.find(&patch);
        use = add_use({target, item == item_of_patch_.end() ? npos : item->second, use,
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

  std::size_t add_use(const PatchUse& use) {
    if (use.patch != npos) items_[use.patch].uses.push_back(items_.uses.size());
    items_.uses.push_back(use);
    return items_.uses.size() - 1;
  }

  std::size_t add_patch_paths(const Patch& patch, const std::vector<const Object*>& objects) {
    const std::size_t paths_item =
        item_for(patch.is_json() ? *patch.body : *patch.operations.front().path, Role::PatchPaths);
    if (!items_[paths_item].operations.empty()) return paths_item;
    add_versions(patch.operations, objects.empty() ? Node::missing() : *objects.front()->node,
                 paths_item);
    set_operations(paths_item, patch.operations,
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
    if (!kind || !items_at(value).empty()) return;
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
    const std::size_t paths_item = item_for(*policy.body, Role::PatchPaths);
    add_versions(policy.operations, Node::missing(), paths_item);
    for (const Node& selector : selectors) link(paths_item, {item_for(selector, Role::Selector)});
    set_operations(paths_item, policy.operations, true);
  }

  /// A selector has to equal the class's references to that kind, so they all change or none does.
  /// `comes_next` says whether the patch is applied after those that were added before.
  void add_class_patch(const Patch& patch, Answer comes_next) {
    const std::vector<std::size_t> holders = items_at(*patch.holder);
    if (holders.empty() || !table_.has_kind((*patch.selector)["kind"].text())) return;
    const std::size_t selector = item_for(*patch.selector, Role::Selector);
    const std::size_t paths_item = item_for(*patch.body, Role::PatchPaths);
    link(paths_item, {selector});
    items_[paths_item].holder = holders.front();
    items_[paths_item].risk = items_[selector].risk;
    set_operations(paths_item, with_templates_read(patch.operations), true);
    const bool is_conditional = static_cast<bool>((*patch.body->parent->parent)["enabledIf"]);
    for (const std::size_t reference : class_references(holders.front(), items_[selector].kind)) {
      link(selector, {reference});
      const Answer answer =
          std::min(comes_next, selects_template(*patch.selector, *items_[reference].node));
      if (answer == Answer::No || items_[reference].api.version != items_[selector].api.version)
        continue;
      std::size_t& last =
          last_class_use_.try_emplace({patch.holder, reference}, npos).first->second;
      last = add_use({reference, paths_item, last, answer == Answer::Yes && !is_conditional});
    }
  }

  /// A JSON patch may give a class further patches, which are converted like the class's own.
  void add_patches_for_class(const Patch& patch) {
    for (const Operation& operation : patch.operations) {
      const std::string_view path = operation.path->text();
      if (!path.starts_with("/spec/patches") || operation.value == nullptr) continue;
      std::vector<const Object*> classes = patch.targets;
      classes.insert(classes.end(), patch.possible_targets.begin(), patch.possible_targets.end());
      if (contains(path, "/jsonPatches")) {
        add_obstacle(*operation.path, manifests_for(classes), [](const Conversion&) {
          return "this changes an operation of a ClusterClass, which cannot be converted apart "
                 "from its selector; write the whole definition";
        });
      }
      walk(*operation.value, [&](const Node& definition) {
        for (const Object* holder : definition["jsonPatches"] && definition["selector"]
                                        ? classes
                                        : std::vector<const Object*>()) {
          Patch added{Patch::Type::ClusterClass, &definition["selector"], &definition,
                      holder->node};
          read_operations(definition["jsonPatches"], added.operations);
          add_class_patch(added, path == "/spec/patches/-" ? Answer::Maybe : Answer::No);
        }
      });
    }
  }

  /// The references to a kind in a class or, if it is a merge patch, in the classes under it too.
  std::vector<std::size_t> class_references(std::size_t item, std::string_view kind) {
    std::vector<std::size_t> references;
    walk(items_[item].is_object() ? (*items_[item].node)["spec"] : Node::missing(),
         [&](const Node& node) {
           if (one_of(node.key(), {"ref", "templateRef"}) && node["kind"].text() == kind)
             std::ranges::copy(items_at(node), std::back_inserter(references));
         });
    for (const std::size_t under : items_[item].links)
      std::ranges::copy(class_references(under, kind), std::back_inserter(references));
    return references;
  }

  const Index& index_;
  const ConversionTable& table_;
  ConversionItems& items_;
  std::unordered_multimap<const Node*, std::size_t> at_node_;
  std::size_t mapped_ = 0;
  std::unordered_map<const Patch*, std::size_t> item_of_patch_;
  /// By class and reference.
  std::map<std::pair<const Node*, std::size_t>, std::size_t> last_class_use_;
};

}  // namespace

void add_patch_items(const Index& index, const ConversionTable& table, ConversionItems& items) {
  PatchLinker(index, table, items).find();
}

}  // namespace migrate
