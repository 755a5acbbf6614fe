#include <algorithm>

#include "transforms/core/text.hpp"
#include "transforms/engine/result.hpp"

namespace migrate {

LineIndex::LineIndex(std::string_view text) : text_(text) {}

Position LineIndex::position(std::size_t offset) {
  if (offset < offset_) {
    position_ = {position_.line - count_line_feeds(Span(offset, offset_).of(text_)), 1};
    offset_ = line_start(text_, offset);
  }
  std::string_view passed = Span(offset_, offset).of(text_);
  if (const std::size_t last = passed.rfind('\n'); last != npos) {
    position_ = {position_.line + count_line_feeds(passed), 1};
    passed.remove_prefix(last + 1);
  }
  const auto starts_character = [](char c) {
    return (static_cast<unsigned char>(c) & 0xC0U) != 0x80U;
  };
  position_.column += count_bytes(passed, starts_character);
  offset_ = std::min(offset, text_.size());
  return position_;
}

}  // namespace migrate
