#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <unordered_map>
#include <vector>

#include "transforms/passes/conversion/items.hpp"
#include "transforms/views/index.hpp"

namespace migrate {

/// Finds and adds the items that a patch of any sort is made of, or reaches.
class PatchItems {
 public:
  using Role = ConversionItem::Role;

  PatchItems(const Index& index, ConversionItems& items) : index_(index), items_(items) {}

  ConversionItem& operator[](std::size_t item) { return items_[item]; }

  /// The items at a node: one for each route through aliases.
  std::vector<std::size_t> items_at(const Node& node);
  std::size_t item_for(const Node& node, Role role);
  void add_obstacle(const Node& place, std::vector<std::size_t> objects,
                    std::function<std::string(const Conversion&)> objection);
  /// Objects of kinds that never convert are items too, since a shared patch must suit them.
  std::size_t manifest_for(const Object& object);
  std::vector<std::size_t> manifests_for(const std::vector<const Object*>& objects);
  void link(std::size_t item, const std::vector<std::size_t>& others);
  /// The references in the operations' values are withheld when the patch is.
  void set_operations(std::size_t paths_item, std::vector<Operation> operations,
                      bool is_for_known_kind);
  std::size_t add_use(const PatchUse& use);

 private:
  const Index& index_;
  ConversionItems& items_;
  std::unordered_multimap<const Node*, std::size_t> at_node_;
  std::size_t mapped_ = 0;
};

}  // namespace migrate
