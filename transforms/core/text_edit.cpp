#include "transforms/core/text_edit.hpp"

#include <algorithm>

#include "transforms/core/text.hpp"

namespace migrate {
namespace {

/// Whether cutting `text` at `offset` would split a UTF-8 character or a CRLF.
bool is_inside_character(std::string_view text, std::size_t offset) {
  const char c = char_at(text, offset);
  return (static_cast<unsigned char>(c) & 0xC0U) == 0x80U ||
         (c == '\n' && char_at(text, offset - 1) == '\r');
}

}  // namespace

bool normalize(TextEdits& edits) {
  const auto by_position = [](const TextEdit& a, const TextEdit& b) { return a.span < b.span; };
  if (!std::is_sorted(edits.begin(), edits.end(), by_position)) {
    std::stable_sort(edits.begin(), edits.end(), by_position);
  }
  const auto repeats = [](const TextEdit& a, const TextEdit& b) {
    return !a.span.empty() && a == b;
  };
  edits.erase(std::unique(edits.begin(), edits.end(), repeats), edits.end());
  const auto overlap = [](const TextEdit& a, const TextEdit& b) {
    return a.span.end > b.span.begin;
  };
  return std::adjacent_find(edits.begin(), edits.end(), overlap) == edits.end();
}

std::string apply_edits(std::string_view text, Span within, const TextEdits& edits) {
  std::size_t size = within.size();
  for (const TextEdit& edit : edits) size = size + edit.text.size() - edit.span.size();
  std::string result;
  result.reserve(size);
  std::size_t done = within.begin;
  for (const TextEdit& edit : edits) {
    result.append(Span(done, edit.span.begin).of(text)).append(edit.text);
    done = edit.span.end;
  }
  result.append(Span(done, within.end).of(text));
  return result;
}

std::string apply_edits(std::string_view text, const TextEdits& edits) {
  return apply_edits(text, {0, text.size()}, edits);
}

TextEdit shrink(std::string_view text, Span span, std::string_view now) {
  const std::string_view old = span.of(text);
  const std::size_t most = std::min(old.size(), now.size());
  std::size_t front = 0;
  while (front < most && old[front] == now[front]) ++front;
  while (front > 0 && (is_inside_character(old, front) || is_inside_character(now, front))) --front;
  std::size_t back = 0;
  while (back < most - front && old[old.size() - back - 1] == now[now.size() - back - 1]) ++back;
  while (back > 0 && is_inside_character(old, old.size() - back)) --back;
  return {{span.begin + front, span.end - back},
          std::string(Span(front, now.size() - back).of(now))};
}

}  // namespace migrate
