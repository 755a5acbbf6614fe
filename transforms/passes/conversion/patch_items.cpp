#include "transforms/passes/conversion/patch_items.hpp"

#include <utility>

namespace migrate {

std::vector<std::size_t> PatchItems::items_at(const Node& node) {
  for (; mapped_ < items_.size(); ++mapped_) at_node_.emplace(items_[mapped_].node, mapped_);
  std::vector<std::size_t> found;
  const auto [first, last] = at_node_.equal_range(&node.resolved());
  for (auto entry = first; entry != last; ++entry) found.push_back(entry->second);
  return found;
}

std::size_t PatchItems::item_for(const Node& node, Role role) {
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

void PatchItems::add_obstacle(const Node& place, std::vector<std::size_t> objects,
                              std::function<std::string(const Conversion&)> objection) {
  items_.add({.role = Role::Obstacle,
              .file = &index_.file_of(place),
              .node = &place,
              .links = std::move(objects),
              .objection = std::move(objection)});
}

std::size_t PatchItems::manifest_for(const Object& object) {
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

std::vector<std::size_t> PatchItems::manifests_for(const std::vector<const Object*>& objects) {
  std::vector<std::size_t> manifests;
  manifests.reserve(objects.size());
  for (const Object* object : objects) manifests.push_back(manifest_for(*object));
  return manifests;
}

void PatchItems::link(std::size_t item, const std::vector<std::size_t>& others) {
  items_[item].links.insert(items_[item].links.end(), others.begin(), others.end());
}

void PatchItems::set_operations(std::size_t paths_item, std::vector<Operation> operations,
                                bool is_for_known_kind) {
  for (const Operation& operation : operations) {
    walk(operation.value != nullptr ? *operation.value : Node::missing(), [&](const Node& node) {
      const bool is_class_selector = node.parent != nullptr && (*node.parent)["jsonPatches"];
      for (const std::size_t inner : node.is_map() ? items_at(node) : std::vector<std::size_t>{}) {
        items_[inner].holder = paths_item;
        if (items_[inner].role == Role::Unlisted && is_for_known_kind && !is_class_selector)
          items_[inner].role = Role::Reference;
      }
    });
  }
  items_[paths_item].operations = std::move(operations);
}

std::size_t PatchItems::add_use(const PatchUse& use) {
  if (use.patch != npos) items_[use.patch].uses.push_back(items_.uses.size());
  items_.uses.push_back(use);
  return items_.uses.size() - 1;
}

}  // namespace migrate
