#pragma once

#include <cstddef>
#include <string_view>

#include "transforms/core/span.hpp"

namespace migrate::diff {

/// The names and values of a text in any language, told by punctuation and indentation alone.
/// Where that leaves doubt, a value is taken to be longer rather than shorter.
class Outline {
 public:
  explicit Outline(std::string_view text) : text_(text) {}

  /// The key, flag, variable or path around this byte.
  Span name_at(std::size_t offset) const;
  /// What follows the name in `name: value`, `name=value` or `--name value`, with the indented
  /// lines below. Empty when the name is given no value.
  Span value_of(Span name) const;
  /// Whether a value that starts here has its entries on the following lines.
  bool opens_block(std::size_t value) const;
  /// The key, if the line is an entry of a block.
  Span key_of_line(std::size_t line) const;
  /// The key whose value starts at this offset, or "".
  std::string_view key_of_value(std::size_t offset) const;

  /// The column of a name that starts an entry of a block, or npos.
  std::size_t column_of(std::size_t name) const;
  /// The same for the key of a value.
  std::size_t column_of_key(std::size_t value) const;
  /// From the name to the end of the lines that are indented below its own.
  Span entry_at(Span name) const;
  /// The lines of the block that this line is an entry of.
  Span map_around(std::size_t offset) const;
  /// The end of base64 text, which may be folded over several lines.
  std::size_t end_of_base64(std::size_t offset) const;

  /// Whether the questions so far have read the text so many times over that the caller should
  /// stop.
  bool is_exhausted() const { return bytes_read_ > (32 * text_.size()) + (std::size_t{1} << 20U); }

 private:
  std::size_t content_of(std::size_t line) const;
  bool is_filler(std::size_t line) const;
  std::size_t end_of_lines_below(std::size_t offset, std::size_t column) const;
  std::size_t end_of_inline_value(std::size_t begin, bool takes_blanks) const;

  std::string_view text_;
  mutable std::size_t bytes_read_ = 0;
};

}  // namespace migrate::diff
