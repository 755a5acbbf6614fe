#include "transforms/syntax/tree/region.hpp"

#include "transforms/syntax/tree/node.hpp"

namespace migrate {

std::size_t Region::depth() const { return host == nullptr ? 0 : host->region->depth() + 1; }

const Node& Region::root() const { return roots.empty() ? Node::missing() : *roots.front(); }

}  // namespace migrate
