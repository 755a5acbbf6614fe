#pragma once

#include <cstddef>
#include <deque>
#include <unordered_map>
#include <vector>

#include "transforms/model/diagnostics.hpp"

namespace migrate::flags {

/// Proposals, by their position in a report.
using Causes = std::vector<std::size_t>;

/// What some proposals do to the items of lists.
class ListChanges {
 public:
  struct Caused {
    const Edit* edit;
    std::size_t cause;
  };

  explicit ListChanges(const std::deque<Proposal>& proposals);

  /// The proposals that together remove the node. None if it stays.
  const Causes& removal_of(const Node& node) const;
  /// The edits that change a scalar's text, those in lists embedded in it included.
  const std::vector<Caused>& rewrites_of(const Node& scalar) const;
  const std::vector<Caused>& insertions_in(const Node& list) const;
  /// Whether the proposal spreads a value over several words or gathers it from several.
  bool reshapes(std::size_t cause) const { return reshapes_[cause]; }

 private:
  void record(const Edit& edit, std::size_t cause);
  void follow_emptied(const Node& pieces);

  std::unordered_map<const Node*, Causes> removals_;
  std::unordered_map<const Node*, std::vector<Caused>> rewrites_;
  std::unordered_map<const Node*, std::vector<Caused>> insertions_;
  std::vector<bool> reshapes_;
};

}  // namespace migrate::flags
