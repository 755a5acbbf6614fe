#pragma once

#include <algorithm>
#include <utility>
#include <vector>

#include "transforms/core/span.hpp"

namespace migrate {

/// Sorts spans and joins those that overlap, so that they can be searched.
inline void join_overlapping(std::vector<Span>& spans) {
  std::sort(spans.begin(), spans.end());
  std::vector<Span> joined;
  for (const Span span : spans) {
    if (joined.empty() || span.begin > joined.back().end) joined.push_back(span);
    joined.back().end = std::max(joined.back().end, span.end);
  }
  spans = std::move(joined);
}

/// `sorted` is in order and without overlaps.
inline bool overlaps_any(const std::vector<Span>& sorted, Span span) {
  const auto found = std::partition_point(sorted.begin(), sorted.end(),
                                          [&](Span other) { return other.end <= span.begin; });
  return found != sorted.end() && found->overlaps(span);
}

}  // namespace migrate
