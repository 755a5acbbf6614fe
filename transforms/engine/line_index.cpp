#include <algorithm>

#include "transforms/core/text.hpp"
#include "transforms/engine/result.hpp"

namespace migrate {

LineIndex::LineIndex(std::string_view text) : text_(text) {}

Position LineIndex::position(std::size_t offset) {
  if (offset < offset_) {
    const std::string_view back = Span(offset, offset_).of(text_);
    position_ = {
        position_.line - static_cast<std::uint32_t>(std::count(back.begin(), back.end(), '\n')), 1};
    offset_ = line_start(text_, offset);
  }
  std::string_view passed = Span(offset_, offset).of(text_);
  for (std::size_t end = passed.find('\n'); end != npos; end = passed.find('\n')) {
    position_ = {position_.line + 1, 1};
    passed.remove_prefix(end + 1);
  }
  const auto starts_character = [](char c) {
    return (static_cast<unsigned char>(c) & 0xC0U) != 0x80U;
  };
  position_.column +=
      static_cast<std::uint32_t>(std::count_if(passed.begin(), passed.end(), starts_character));
  offset_ = std::min(offset, text_.size());
  return position_;
}

}  // namespace migrate
