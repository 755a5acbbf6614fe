#pragma once

#include <span>
#include <vector>

#include "transforms/syntax/tree/node.hpp"

namespace migrate {

/// The nodes that edits touch, and all that lie around them.
class DirtyNodes {
 public:
  explicit DirtyNodes(const std::vector<const Node*>& touched);

  bool contains(const Node& node) const;
  /// Those directly under `parent`, or with null the documents, in the order of the text. It costs
  /// nothing for the other children, which in a `List` can be many thousands.
  std::span<const Node* const> under(const Node* parent) const;

 private:
  /// By parent, then by position.
  std::vector<const Node*> nodes_;
};

}  // namespace migrate
