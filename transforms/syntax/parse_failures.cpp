#include "transforms/syntax/parse_failures.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "transforms/core/line_index.hpp"

namespace migrate {

ParseFailures::ParseFailures(const Source& source) {
  LineIndex lines(source.text());
  for (const Region& region : source.regions()) {
    if (!region.error) continue;
    const std::size_t at = std::min(region.error->offset, region.text.size());
    const std::size_t line = lines.position(locate(region, {at, at}).span.begin).line;
    failures_.emplace_back(
        locate(region, {0, region.text.size()}).span,
        fmt::format("the text around it does not parse (line {}: {})", line, region.error->what()));
  }
  std::ranges::sort(failures_);
}

std::string_view ParseFailures::around(Span span) const {
  const auto failure = std::ranges::partition_point(
      failures_, [&](const auto& each) { return each.first.end <= span.begin; });
  return failure != failures_.end() && failure->first.contains(span) ? failure->second
                                                                     : std::string_view();
}

}  // namespace migrate
