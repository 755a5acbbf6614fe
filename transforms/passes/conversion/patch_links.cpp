#include <algorithm>
#include <map>

#include "transforms/passes/conversion/items.hpp"
#include "transforms/passes/fields/field_finder.hpp"
#include "transforms/views/index.hpp"

namespace migrate {
namespace {

class PatchLinker {
 public:
  PatchLinker(const Index& index, const ConversionTable& table, ConversionItems& items)
      : index_(index), table_(table), items_(items) {}

  void find() {
    for (const Patch& patch : index_.builds().patches()) {
      if (patch.type == Patch::Type::OverridePolicy) {
        add_overriders(patch);
      } else if (patch.type == Patch::Type::ClusterClass) {
        add_class_patch(patch);
      } else if (patch.type != Patch::Type::Script) {
        add_patch(patch);
      }
    }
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

  std::size_t item_for(const Node& node, ConversionItem::Role role) {
    for (const std::size_t known : items_at(node)) {
      if (items_[known].role == role || (role == ConversionItem::Role::Selector &&
                                         items_[known].role == ConversionItem::Role::Reference))
        return known;
    }
    const IndexedFile& file = index_.file_of(node);
    return items_.add(role == ConversionItem::Role::Selector
                          ? selector_item(file, node)
                          : ConversionItem{role, &file, &node.resolved()});
  }

  /// Objects of kinds that never convert are items too, since a shared patch must suit them.
  std::size_t manifest_for(const Object& object) {
    const std::vector<std::size_t> known = items_at(*object.node);
    if (!known.empty()) return known.front();
    return items_.add({ConversionItem::Role::Manifest,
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

  /// The references in an aim's values stay unchanged with it.
  void set_operations(std::size_t paths_item, std::vector<Operation> operations) {
    for (const Operation& operation : operations) {
      walk(operation.value != nullptr ? *operation.value : Node::missing(), [&](const Node& node) {
        for (const std::size_t inner :
             node.is_map() ? items_at(node) : std::vector<std::size_t>{}) {
          items_[inner].holder = paths_item;
        }
      });
    }
    items_[paths_item].operations = std::move(operations);
  }

  void add_patch(const Patch& patch) {
    std::vector<std::size_t> targets;
    for (const Object* target : patch.meant_targets()) targets.push_back(manifest_for(*target));
    const bool is_remote = targets.empty() && patch.may_reach_unseen;
    std::vector<std::size_t> members;
    if (patch.selector != nullptr) {
      const std::size_t selector = item_for(*patch.selector, ConversionItem::Role::Selector);
      link(selector, targets);
      targets.push_back(selector);
      members.push_back(selector);
    }
    if (patch.is_merge()) {
      for (const std::size_t body : items_at(*patch.body)) {
        link(body, targets);
        members.push_back(body);
        add_kindless_references(*patch.body, patch.meant_targets(), body);
      }
    } else if (patch.type == Patch::Type::Unreadable) {
      link(item_for(*patch.body, ConversionItem::Role::Unreadable), targets);
    } else if (!patch.operations.empty()) {
      members.push_back(add_patch_paths(patch));
      link(members.back(), targets);
    }
    for (const std::size_t member : members) items_[member].targets_remote_base |= is_remote;
  }

  std::size_t add_patch_paths(const Patch& patch) {
    const std::size_t paths_item =
        item_for(patch.is_json() ? *patch.body : *patch.operations.front().path,
                 ConversionItem::Role::PatchPaths);
    if (!items_[paths_item].operations.empty()) return paths_item;
    add_versions(
        patch.operations,
        patch.meant_targets().empty() ? Node::missing() : *patch.meant_targets().front()->node,
        paths_item);
    set_operations(paths_item, patch.operations);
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
    items_.add({.role = ConversionItem::Role::Reference,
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
    const std::size_t paths_item = item_for(*policy.body, ConversionItem::Role::PatchPaths);
    add_versions(policy.operations, Node::missing(), paths_item);
    for (const Node& selector : selectors)
      link(paths_item, {item_for(selector, ConversionItem::Role::Selector)});
    set_operations(paths_item, policy.operations);
  }

  /// A selector has to equal the class's references to that kind, so they all change or none does.
  void add_class_patch(const Patch& patch) {
    const std::vector<std::size_t> holders = items_at(*patch.holder);
    if (holders.empty() || !table_.has_kind((*patch.selector)["kind"].text())) return;
    const std::size_t selector = item_for(*patch.selector, ConversionItem::Role::Selector);
    walk((*patch.holder)["spec"], [&](const Node& node) {
      if (one_of(node.key(), {"ref", "templateRef"}) &&
          node["kind"].text() == items_[selector].kind.view())
        link(selector, items_at(node));
    });
    const std::size_t paths_item = item_for(*patch.body, ConversionItem::Role::PatchPaths);
    link(paths_item, {selector});
    items_[paths_item].holder = holders.front();
    set_operations(paths_item, patch.operations);
  }

  const Index& index_;
  const ConversionTable& table_;
  ConversionItems& items_;
  std::unordered_multimap<const Node*, std::size_t> at_node_;
  std::size_t mapped_ = 0;
};

}  // namespace

void add_patch_items(const Index& index, const ConversionTable& table, ConversionItems& items) {
  PatchLinker(index, table, items).find();
}

}  // namespace migrate
