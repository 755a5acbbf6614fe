#include "transforms/edit/yaml/dirty_nodes.hpp"

#include <algorithm>
#include <functional>

namespace migrate {
namespace {

bool stands_before(const Node* a, const Node* b) {
  const std::less<> less;
  if (a->parent != b->parent) return less(a->parent, b->parent);
  return a->span != b->span ? a->span < b->span : less(a, b);
}

}  // namespace

DirtyNodes::DirtyNodes(const std::vector<const Node*>& touched) {
  nodes_.reserve(touched.size() * 4);
  for (const Node* node : touched) {
    for (; node != nullptr; node = node->parent) nodes_.push_back(node);
  }
  std::sort(nodes_.begin(), nodes_.end(), stands_before);
  nodes_.erase(std::unique(nodes_.begin(), nodes_.end()), nodes_.end());
}

bool DirtyNodes::contains(const Node& node) const {
  return std::binary_search(nodes_.begin(), nodes_.end(), &node, stands_before);
}

std::span<const Node* const> DirtyNodes::under(const Node* parent) const {
  const auto first = std::partition_point(nodes_.begin(), nodes_.end(), [&](const Node* node) {
    return std::less<>{}(node->parent, parent);
  });
  return {first, std::partition_point(first, nodes_.end(),
                                      [&](const Node* node) { return node->parent == parent; })};
}

}  // namespace migrate
