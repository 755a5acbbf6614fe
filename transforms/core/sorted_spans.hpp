#pragma once

#include <algorithm>
#include <vector>

#include "transforms/core/span.hpp"

namespace migrate {

/// `sorted` is in order and without overlaps.
inline bool overlaps_any(const std::vector<Span>& sorted, Span span) {
  const auto found = std::partition_point(sorted.begin(), sorted.end(),
                                          [&](Span other) { return other.end <= span.begin; });
  return found != sorted.end() && found->overlaps(span);
}

}  // namespace migrate
