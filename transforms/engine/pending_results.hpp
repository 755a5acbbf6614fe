#pragma once

#include <deque>
#include <string>
#include <string_view>
#include <vector>

#include "transforms/model/diagnostics.hpp"
#include "transforms/views/index.hpp"

namespace migrate {

/// Everything that the passes found, while the engine decides what becomes of it.
/// A proposal without remarks has been dropped.
struct Docket {
  const Index* index = nullptr;
  std::deque<Proposal> proposals;
  std::vector<Remark> remarks;

  /// Turns a proposal into one finding of this level in each of its files, and drops its edits.
  void withhold(Proposal& proposal, std::string_view reason, Level level = Level::Manual);
};

inline bool is_open(const Proposal& proposal) { return !proposal.remarks.empty(); }

}  // namespace migrate
