#pragma once

#include <compare>
#include <cstdint>
#include <string_view>

namespace migrate {

/// Counted from 1 in the original file. Columns count characters.
struct Position {
  std::uint32_t line = 1;
  std::uint32_t column = 1;

  friend auto operator<=>(const Position&, const Position&) = default;
};

/// Turns offsets of one text into positions.
class LineIndex {
 public:
  explicit LineIndex(std::string_view text);

  /// Costs as much as the distance from the offset that was asked for last.
  Position position(std::size_t offset);

 private:
  std::string_view text_;
  std::size_t offset_ = 0;
  Position position_;
};

}  // namespace migrate
