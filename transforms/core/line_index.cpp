#include "transforms/core/line_index.hpp"

#include <algorithm>

#include "transforms/core/span.hpp"
#include "transforms/core/text.hpp"

namespace migrate {
namespace {

std::uint32_t count_characters(std::string_view text) {
  return count_bytes(text, [](char c) { return (static_cast<unsigned char>(c) & 0xC0U) != 0x80U; });
}

}  // namespace

LineIndex::LineIndex(std::string_view text) : text_(text) {}

Position LineIndex::position(std::size_t offset) {
  offset = std::min(offset, text_.size());
  const bool goes_back = offset < offset_;
  const std::string_view passed =
      Span(std::min(offset, offset_), std::max(offset, offset_)).of(text_);
  if (const std::uint32_t lines = count_line_feeds(passed); lines > 0) {
    position_ = {goes_back ? position_.line - lines : position_.line + lines,
                 1 + count_characters(Span(line_start(text_, offset), offset).of(text_))};
  } else if (goes_back) {
    position_.column -= count_characters(passed);
  } else {
    position_.column += count_characters(passed);
  }
  offset_ = offset;
  return position_;
}

}  // namespace migrate
