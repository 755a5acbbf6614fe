#include <algorithm>
#include <map>

#include "transforms/passes/conversion/items.hpp"
#include "transforms/passes/conversion/pointer.hpp"

namespace migrate {
namespace {

/// Reads a JSON patch's operation, or an overrider's, which calls its verb `operator`.
void add_operations(const Node& list, std::vector<Operation>& operations) {
  for (const Node& item : list) {
    const std::string_view verb = item[item["op"] ? "op" : "operator"].text();
    const Node& value = item["value"];
    const bool copies = one_of(verb, {"move", "copy"});
    if (item["path"].is_scalar()) {
      operations.push_back({&item["path"], value ? &value : nullptr, copies || item["valueFrom"],
                            copies || verb == "add"});
    }
    for (const std::string_view key : {"from", "fieldPath", "predicate.path"}) {
      if (item.at(key).is_scalar()) operations.push_back({&item.at(key)});
    }
  }
}

class AimFinder {
 public:
  AimFinder(const Index& index, const ConversionTable& table, Parts& parts)
      : index_(index), table_(table), parts_(parts) {}

  void find() {
    for (const Patch& patch : index_.patches()) add_patch(patch);
    for (const Contents* file : index_.files()) {
      for (const Object& object : file->objects) {
        if (object.group == "policy.karmada.io" && object.kind.ends_with("OverridePolicy"))
          add_overriders(*object.node);
        if (object.is("cluster.x-k8s.io", "ClusterClass")) add_class_patches(*object.node);
      }
    }
  }

 private:
  /// The parts at a node: one for each route through aliases.
  std::vector<std::size_t> parts_at(const Node& node) {
    for (; mapped_ < parts_.size(); ++mapped_) at_node_.emplace(parts_[mapped_].node, mapped_);
    std::vector<std::size_t> found;
    const auto [first, last] = at_node_.equal_range(&node.resolved());
    for (auto entry = first; entry != last; ++entry) found.push_back(entry->second);
    return found;
  }

  std::size_t part_for(const Node& node, Part::Role role) {
    for (const std::size_t known : parts_at(node)) {
      if (parts_[known].role == role ||
          (role == Part::Role::Selector && parts_[known].role == Part::Role::Reference))
        return known;
    }
    const Contents& file = index_.contents_of(node);
    return parts_.add(role == Part::Role::Selector ? selector_part(file, node)
                                                   : Part{role, &file, &node.resolved()});
  }

  /// Objects of kinds that never convert are parts too, since a shared patch must suit them.
  std::size_t manifest_for(const Object& object) {
    const std::vector<std::size_t> known = parts_at(*object.node);
    if (!known.empty()) return known.front();
    return parts_.add({Part::Role::Manifest,
                       &index_.contents_of(*object.node),
                       object.node,
                       &(*object.node)["apiVersion"],
                       {object.group, object.version},
                       object.kind,
                       object.name});
  }

  void link(std::size_t part, const std::vector<std::size_t>& others) {
    parts_[part].links.insert(parts_[part].links.end(), others.begin(), others.end());
  }

  /// The references in an aim's values stay unchanged with it.
  void set_operations(std::size_t aim, std::vector<Operation> operations) {
    for (const Operation& operation : operations) {
      walk(operation.value != nullptr ? *operation.value : Node::missing(), [&](const Node& node) {
        for (const std::size_t inner :
             node.is_map() ? parts_at(node) : std::vector<std::size_t>{}) {
          parts_[inner].holder = aim;
        }
      });
    }
    parts_[aim].operations = std::move(operations);
  }

  void add_patch(const Patch& patch) {
    std::vector<std::size_t> targets;
    for (const Object* target : patch.targets) targets.push_back(manifest_for(*target));
    const bool is_abroad = targets.empty() && patch.has_remote_base;
    std::vector<std::size_t> members;
    if (patch.selector != nullptr) {
      const std::size_t selector = part_for(*patch.selector, Part::Role::Selector);
      link(selector, targets);
      targets.push_back(selector);
      members.push_back(selector);
    }
    if (patch.is_merge()) {
      for (const std::size_t body : parts_at(*patch.body)) {
        link(body, targets);
        members.push_back(body);
        add_kindless_references(*patch.body, patch.targets, body);
      }
    } else if (patch.unreadable != nullptr) {
      link(part_for(*patch.unreadable, Part::Role::Unreadable), targets);
    } else if (patch.is_json() || !patch.field_paths.empty()) {
      members.push_back(add_aim(patch));
      link(members.back(), targets);
    }
    for (const std::size_t member : members) parts_[member].is_aimed_abroad |= is_abroad;
  }

  std::size_t add_aim(const Patch& patch) {
    const std::size_t aim =
        part_for(patch.is_json() ? *patch.body : *patch.field_paths.front(), Part::Role::Aim);
    if (!parts_[aim].operations.empty()) return aim;
    std::vector<Operation> operations;
    if (patch.is_json()) add_operations(*patch.body, operations);
    for (const Node* path : patch.field_paths) operations.push_back({path});
    add_versions(operations, patch.targets.empty() ? Node::missing() : *patch.targets.front()->node,
                 aim);
    set_operations(aim, std::move(operations));
    return aim;
  }

  /// An operation may set a reference's version alone; its kind is another's value, or the base's.
  void add_versions(const std::vector<Operation>& operations, const Node& base, std::size_t aim) {
    for (const Operation& operation : operations) {
      if (operation.value == nullptr || !operation.path->text().ends_with("/apiVersion")) continue;
      const std::string kind_path = replace_all(operation.path->text(), "/apiVersion", "/kind");
      const auto sets_kind =
          std::find_if(operations.begin(), operations.end(), [&](const Operation& other) {
            return other.value != nullptr && other.path->text() == kind_path;
          });
      add_version(*operation.value,
                  sets_kind != operations.end() ? *sets_kind->value
                                                : Pointer::parse(kind_path).follow(base, {}),
                  aim);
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
    if (!kind || !parts_at(value).empty()) return;
    const Node& name = (*kind.parent)["name"];
    parts_.add({.role = Part::Role::Reference,
                .file = &index_.contents_of(value),
                .node = &value.resolved(),
                .api_version = &value,
                .api = ApiVersion::parse(value.text()),
                .kind = kind.text(),
                .name = name.text(),
                .holder = holder});
  }

  void add_overriders(const Node& policy) {
    const Node& spec = policy["spec"];
    const Node& selectors = spec["resourceSelectors"];
    const auto is_ours = [&](const Node& selector) {
      return table_.has_kind(selector["kind"].text());
    };
    if (std::none_of(selectors.begin(), Node::end(), is_ours)) return;
    std::vector<Operation> operations;
    const std::size_t aim = part_for(spec, Part::Role::Aim);
    const auto add_rule = [&](const Node& rule) {
      std::vector<Operation> own;
      for (const Node& list : rule["overriders"]) add_operations(list, own);
      add_versions(own, Node::missing(), aim);
      operations.insert(operations.end(), own.begin(), own.end());
    };
    add_rule(spec);
    for (const Node& rule : spec["overrideRules"]) add_rule(rule);
    for (const Node& selector : selectors) link(aim, {part_for(selector, Part::Role::Selector)});
    set_operations(aim, std::move(operations));
  }

  /// A selector has to equal the class's references to that kind, so they all change or none does.
  void add_class_patches(const Node& object) {
    if (!object.at("spec.patches")) return;
    std::multimap<std::string_view, std::size_t> references;
    walk(object["spec"], [&](const Node& node) {
      if (!one_of(node.key(), {"ref", "templateRef"})) return;
      for (const std::size_t part : parts_at(node)) references.emplace(parts_[part].kind, part);
    });
    const std::vector<std::size_t> holders = parts_at(object);
    for (const Node& patch : object.at("spec.patches")) {
      for (const Node& definition : patch["definitions"]) {
        if (holders.empty() || !table_.has_kind(definition.at("selector.kind").text())) continue;
        const std::size_t selector = part_for(definition["selector"], Part::Role::Selector);
        const auto [first, last] = references.equal_range(parts_[selector].kind);
        for (auto reference = first; reference != last; ++reference)
          link(selector, {reference->second});
        const std::size_t aim = part_for(definition, Part::Role::Aim);
        link(aim, {selector});
        parts_[aim].holder = holders.front();
        std::vector<Operation> operations;
        add_operations(definition["jsonPatches"], operations);
        set_operations(aim, std::move(operations));
      }
    }
  }

  const Index& index_;
  const ConversionTable& table_;
  Parts& parts_;
  std::unordered_multimap<const Node*, std::size_t> at_node_;
  std::size_t mapped_ = 0;
};

}  // namespace

void add_aims(const Index& index, const ConversionTable& table, Parts& parts) {
  AimFinder(index, table, parts).find();
}

}  // namespace migrate
