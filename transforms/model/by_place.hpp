#pragma once

#include <cstdint>
#include <map>
#include <utility>
#include <vector>

#include "transforms/syntax/tree/source.hpp"

namespace migrate {

/// Things by the place in a file where they start.
template <typename Thing>
class ByPlace {
 public:
  void add(Location where, Thing thing) {
    things_.emplace(std::pair{where.source, where.span.begin}, std::move(thing));
  }
  bool empty() const { return things_.empty(); }

  std::vector<Thing> within(Location where) const {
    std::vector<Thing> found;
    const auto end = things_.lower_bound({where.source, where.span.end});
    for (auto each = things_.lower_bound({where.source, where.span.begin}); each != end; ++each)
      found.push_back(each->second);
    return found;
  }

 private:
  std::multimap<std::pair<const Source*, std::uint32_t>, Thing> things_;
};

}  // namespace migrate
