#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "transforms/core/text_edit.hpp"
#include "transforms/syntax/tree/node.hpp"

namespace migrate {

/// The escaping that new text needs at some place in a scalar.
enum class Quoting : std::uint8_t {
  None,
  YamlSingle,
  Double,
  ShellBare,
  ShellSingle,
  ShellDouble,
  Heredoc
};

std::string escape(std::string_view text, Quoting quoting);

/// A scalar's decoded value, with the way back to the bytes that spell it.
class ScalarMap {
 public:
  /// Decodes `scalar` by its style.
  explicit ScalarMap(const Node& scalar);

  const std::string& value() const { return value_; }
  /// Whether that is the value that the scalar had when it was decoded.
  bool agrees_with_parser() const { return agrees_; }
  /// The bytes of the region that spell this part of the value.
  Span to_region(Span part) const;
  /// The offset in the value that a byte of the region spells.
  std::size_t to_value(std::size_t offset) const;
  /// Turns normalized edits of the value into edits of the region.
  TextEdits lift(const TextEdits& edits) const;

  /// For decoders: these bytes stand for themselves.
  void copy(Span raw, Quoting quoting);
  /// For decoders: these bytes stand for `text`.
  void add(Span raw, std::string_view text, Quoting quoting);
  /// For decoders: these whole lines stand for themselves, less `margin`, with LF as line break.
  void copy_lines(Span raw, std::string_view margin);
  /// For decoders: the value ends after `size` bytes.
  void truncate(std::size_t size);

 private:
  struct Piece {
    Span value;
    Span raw;
    Quoting quoting;

    bool is_copy() const { return value.size() == raw.size(); }
  };

  std::size_t piece_at(std::size_t offset) const;
  std::size_t raw_begin(std::size_t offset) const;
  std::size_t raw_end(std::size_t offset) const;
  void lift_within_line(const TextEdit& edit, TextEdits& lifted) const;
  TextEdit lift_lines(Span lines, const TextEdits& edits) const;

  std::string_view text_;
  std::size_t start_;
  std::string value_;
  std::vector<Piece> pieces_;
  std::string margin_;
  bool by_lines_ = false;
  bool agrees_ = false;
};

}  // namespace migrate
