#pragma once

#include <deque>
#include <string>
#include <string_view>
#include <vector>

#include "transforms/model/diagnostics.hpp"
#include "transforms/views/index.hpp"

namespace migrate {

/// Everything that the passes found, while the engine decides what becomes of it.
/// A fix without diagnostics has been dropped.
struct PendingResults {
  const Index* index = nullptr;
  std::deque<Fix> fixes;
  std::vector<Diagnostic> diagnostics;

  /// Turns a fix into one finding of this level in each of its files, and drops its edits.
  void withhold(Fix& fix, std::string_view reason, Level level = Level::Manual);
};

inline bool is_open(const Fix& fix) { return !fix.diagnostics.empty(); }

}  // namespace migrate
