#pragma once

#include <cstddef>
#include <deque>
#include <unordered_map>
#include <vector>

#include "transforms/model/diagnostics.hpp"

namespace migrate::flags {

/// Fixes, by their position in a report.
using FixIds = std::vector<std::size_t>;

/// What some fixes do to the items of lists.
class ListChanges {
 public:
  struct Caused {
    const Edit* edit;
    std::size_t cause;
  };

  explicit ListChanges(const std::deque<Fix>& fixes);

  /// The fixes that together remove the node. None if it stays.
  const FixIds& removal_of(const Node& node) const;
  /// The edits that change a scalar's text, those in lists embedded in it included.
  const std::vector<Caused>& rewrites_of(const Node& scalar) const;
  const std::vector<Caused>& insertions_in(const Node& list) const;
  /// Whether the fix spreads a value over several words or gathers it from several.
  bool reshapes(std::size_t cause) const { return reshapes_[cause]; }

 private:
  void record(const Edit& edit, std::size_t cause);
  void follow_emptied(const Node& pieces);

  std::unordered_map<const Node*, FixIds> removals_;
  std::unordered_map<const Node*, std::vector<Caused>> rewrites_;
  std::unordered_map<const Node*, std::vector<Caused>> insertions_;
  std::vector<bool> reshapes_;
};

}  // namespace migrate::flags
