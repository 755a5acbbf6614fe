#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "transforms/core/span.hpp"

namespace migrate {

/// Replaces the bytes of `span` with `text`.
struct TextEdit {
  Span span;
  std::string text;

  friend bool operator==(const TextEdit&, const TextEdit&) = default;
};
using TextEdits = std::vector<TextEdit>;

/// Sorts by position, keeping the order of insertions at one offset, and drops repeated
/// replacements. Returns false when two edits overlap.
bool normalize(TextEdits& edits);

/// The bytes of `within` after the normalized `edits`, which must all lie inside it.
std::string apply_edits(std::string_view text, Span within, const TextEdits& edits);
std::string apply_edits(std::string_view text, const TextEdits& edits);

/// The edit that turns `span` of `text` into `now`, leaving out the ends that stay as they are.
TextEdit shrink(std::string_view text, Span span, std::string_view now);

}  // namespace migrate
