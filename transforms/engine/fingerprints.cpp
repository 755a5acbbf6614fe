#include "transforms/engine/fingerprints.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>

#include "transforms/core/text.hpp"
#include "transforms/diff/blocks.hpp"
#include "transforms/diff/secrets.hpp"

namespace migrate {

Fingerprints::Fingerprints(const IndexedFile& file) : text_(file.source.text()) {
  for (const Object& object : file.objects) {
    if (object.is_reference || object.holder != nullptr) continue;
    owners_.push_back({locate_value(*object.node).span, &object});
  }
  std::ranges::sort(owners_, {}, &Owner::span);
}

std::string Fingerprints::at(std::size_t offset, const TextEdits& edits) const {
  const Span line = diff::line_around(text_, offset);
  const auto starts_before = [&](const TextEdit& edit) { return edit.span.begin < line.begin; };
  TextEdits on_line;
  for (auto edit = std::ranges::partition_point(edits, starts_before);
       edit != edits.end() && line.contains(edit->span); ++edit) {
    if (!contains(edit->text, "\n")) on_line.push_back(*edit);
  }
  // A password could be guessed from its hash.
  std::string identity = diff::mask_secrets(apply_edits(text_, line, on_line), Masking::Files);
  const auto next = std::ranges::partition_point(
      owners_, [&](const Owner& owner) { return owner.span.begin <= offset; });
  if (next != owners_.begin() && std::prev(next)->span.contains(offset)) {
    const Object& object = *std::prev(next)->object;
    identity += fmt::format("/{}/{}/{}", object.kind, object.name_space, object.name);
  }

  // FNV-1a, of all but the bytes that depend on the indentation or on the next line.
  std::uint64_t hash = 0xCBF29CE484222325;
  for (const char c : identity) {
    if (is_space(c) || c == '\\' || c == ',') continue;
    hash = (hash ^ static_cast<unsigned char>(c)) * 0x100000001B3;
  }
  return fmt::format("{:016x}", hash);
}

}  // namespace migrate
