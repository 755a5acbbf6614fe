#pragma once

#include <cstddef>
#include <vector>

#include "cmd/output/outcome.hpp"
#include "cmd/output/screen.hpp"

namespace migrate::cli {

/// Positions among the migration's changes, in rising order.
struct Reviewed {
  std::vector<std::size_t> accepted;
  /// Declined for good.
  std::vector<std::size_t> ignored;
};

/// Shows each change and reads an answer from standard input. Throws when the input ends first.
Reviewed review(const Outcome& outcome, const Screen& screen);

}  // namespace migrate::cli
