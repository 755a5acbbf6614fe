#include "transforms/core/glob_index.hpp"

#include <algorithm>
#include <utility>

#include "transforms/core/text.hpp"

namespace migrate {
namespace {

constexpr std::size_t kLongestKey = 8;

/// The parts of a pattern that stand in every path that it matches.
std::vector<std::string_view> literal_parts(std::string_view pattern) {
  // What follows a bracket, an escape or a line break takes a real matcher to understand.
  pattern = trim(pattern.substr(0, pattern.find_first_of("[\\")));
  if (contains(pattern, "\n")) return {};
  std::vector<std::string_view> parts;
  for (const std::string_view piece : split(pattern, '*')) {
    for (std::string_view part : split(piece, '?')) {
      while (part.starts_with('/') || part.starts_with('!')) part.remove_prefix(1);
      if (part.ends_with('/')) part.remove_suffix(1);
      parts.push_back(part);
    }
  }
  return parts;
}

}  // namespace

void GlobIndex::add(std::string_view pattern, std::size_t number) {
  // The key that the fewest patterns share, and of those the longest.
  std::string best;
  std::size_t fewest = npos;
  for (const std::string_view part : literal_parts(pattern)) {
    const std::size_t length = std::min(part.size(), kLongestKey);
    for (std::size_t at = 0; length > 0 && at + length <= part.size(); ++at) {
      std::string key(part.substr(at, length));
      const auto known = by_key_.find(key);
      const std::size_t users = known == by_key_.end() ? 0 : known->second.size();
      if (users > fewest || (users == fewest && length < best.size())) continue;
      best = std::move(key);
      fewest = users;
    }
  }
  key_lengths_.insert(best.size());
  by_key_[best].push_back(number);
}

std::vector<std::size_t> GlobIndex::candidates(std::string_view path) const {
  std::vector<std::size_t> numbers;
  for (const std::size_t length : key_lengths_) {
    for (std::size_t at = 0; at + length <= path.size() && (at == 0 || length > 0); ++at) {
      const auto found = by_key_.find(std::string(path.substr(at, length)));
      if (found == by_key_.end()) continue;
      numbers.insert(numbers.end(), found->second.begin(), found->second.end());
    }
  }
  std::ranges::sort(numbers);
  numbers.erase(std::unique(numbers.begin(), numbers.end()), numbers.end());
  return numbers;
}

}  // namespace migrate
