#pragma once

#include <string_view>
#include <unordered_map>
#include <vector>

#include "transforms/views/index.hpp"

namespace migrate {

/// The parts of Helm charts whose rendered text is hashed. Charts name machine templates after
/// such hashes, so any edit there renames the templates and replaces the machines.
class HashedTemplates {
 public:
  HashedTemplates() = default;
  /// Pulls in the files that hash anything.
  explicit HashedTemplates(Index& index);

  bool covers(Location where) const;

 private:
  std::unordered_map<const Source*, std::vector<Span>> spans_;
};

}  // namespace migrate
