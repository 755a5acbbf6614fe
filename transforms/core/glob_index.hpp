#pragma once

#include <cstddef>
#include <set>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace migrate {

/// Narrows many path patterns down to the few that may match a path, so that trying thousands of
/// patterns on thousands of files takes linear time.
class GlobIndex {
 public:
  /// Several patterns may share a number.
  void add(std::string_view pattern, std::size_t number);
  /// In rising order, the numbers of all patterns that match the path or a folder above it, and of
  /// some that do not.
  std::vector<std::size_t> candidates(std::string_view path) const;

 private:
  /// Each pattern is filed under a few bytes that every match holds.
  std::unordered_map<std::string, std::vector<std::size_t>> by_key_;
  std::set<std::size_t> key_lengths_;
};

}  // namespace migrate
