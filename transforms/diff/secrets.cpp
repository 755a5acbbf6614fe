#include "transforms/diff/secrets.hpp"

#include <algorithm>
#include <span>

#include "transforms/catalog/catalog.hpp"
#include "transforms/core/encoding.hpp"
#include "transforms/core/sorted_spans.hpp"
#include "transforms/core/text.hpp"
#include "transforms/diff/secret_places.hpp"

namespace migrate::diff {
namespace {

constexpr std::string_view kMask = "***";

template <typename Visit>
void for_each_word(std::string_view text, const Visit& visit) {
  for (std::size_t begin = 0, end = 0; begin < text.size(); begin = ++end) {
    while (is_identifier(char_at(text, end)) || (char_at(text, end) & 0x80) != 0) ++end;
    if (end > begin) visit(Span(begin, end).of(text));
  }
}

/// The words that the built-in rules write and say, which give nothing away.
const std::unordered_set<std::string_view>& catalog_words() {
  static const auto words = [] {
    std::unordered_set<std::string_view> all;
    for (const CatalogFile& file : built_in_files()) {
      for_each_word(file.text, [&](std::string_view word) { all.insert(word); });
    }
    return all;
  }();
  return words;
}

std::span<const Span> overlapping(const std::vector<Span>& places, Span part) {
  return {std::ranges::partition_point(places, [&](Span each) { return each.end <= part.begin; }),
          std::ranges::partition_point(places, [&](Span each) { return each.begin < part.end; })};
}

/// A mask for each line, after its indentation.
std::string masked_lines(std::string_view text) {
  std::string shown;
  for (std::size_t line = 0; line < text.size(); line = next_line(text, line)) {
    const Span content(skip_blanks(text, line), line_end(text, line));
    shown.append(Span(line, content.begin).of(text)).append(content.empty() ? "" : kMask);
    shown.append(Span(content.end, next_line(text, line)).of(text));
  }
  return shown;
}

/// Masks from each secret word to the next blank, which takes a password's punctuation along.
template <typename Test>
std::string masked_words(std::string_view text, const Test& is_secret) {
  std::string shown;
  std::size_t copied = 0;
  for_each_word(text, [&](std::string_view word) {
    const std::size_t begin = span_of(word, text).begin;
    if (begin < copied || !is_secret(word)) return;
    shown.append(Span(copied, begin).of(text)).append(kMask);
    copied = std::min(text.find_first_of(" \t\r\n", begin), text.size());
  });
  return shown.append(text.substr(copied));
}

}  // namespace

Secrets::Secrets(std::string_view text, Masking masking) : text_(text), masking_(masking) {
  if (masking != Masking::Off) places_ = find_secret_places(text, masking == Masking::Live);
}

bool Secrets::overlap(Span part) const { return overlaps_any(places_, part); }

std::string Secrets::masked(Span part) const {
  std::string shown;
  std::size_t copied = part.begin;
  for (const Span place : overlapping(places_, part)) {
    const Span hidden(std::max(place.begin, part.begin), std::min(place.end, part.end));
    shown.append(Span(copied, hidden.begin).of(text_)).append(masked_lines(hidden.of(text_)));
    copied = hidden.end;
  }
  return shown.append(Span(copied, part.end).of(text_));
}

TextEdits Secrets::masked(TextEdits edits) const {
  // An edit only rearranges the text and the catalog's words, so it makes no secret out of none.
  if (places_.empty()) return edits;
  Words removed;
  for (const TextEdit& edit : edits) {
    for (const Span place : overlapping(places_, edit.span)) {
      const Span part(std::max(place.begin, edit.span.begin), std::min(place.end, edit.span.end));
      for_each_word(part.of(text_), [&](std::string_view word) { removed.insert(word); });
    }
  }
  for (TextEdit& edit : edits) {
    if (overlap({edit.span.begin, edit.span.begin + 1})) {
      edit.text = masked_lines(edit.text);
      continue;
    }
    edit.text = masked_words(mask_secrets(edit.text, masking_), [&](std::string_view word) {
      return removed.contains(word) || private_words().contains(word);
    });
  }
  return edits;
}

std::string Secrets::masked_message(std::string_view message) const {
  return masked_words(message,
                      [&](std::string_view word) { return private_words().contains(word); });
}

const Secrets::Words& Secrets::private_words() const {
  if (private_words_) return *private_words_;
  Words& words = private_words_.emplace();
  for (const Span place : places_) {
    decoded_.append(decode_base64(place.of(text_))).append("\n");
    for_each_word(place.of(text_), [&](std::string_view word) { words.insert(word); });
  }
  // What is no base64 decodes to random bytes, whose short runs would pass for words.
  for_each_word(decoded_, [&](std::string_view word) {
    if (word.size() > 3) words.insert(word);
  });
  if (words.empty()) return words;
  for_each_word(masked(Span(0, text_.size())), [&](std::string_view word) { words.erase(word); });
  std::erase_if(words, [](std::string_view word) { return catalog_words().contains(word); });
  return words;
}

std::string mask_secrets(std::string_view text, Masking masking) {
  return Secrets(text, masking).masked(Span(0, text.size()));
}

}  // namespace migrate::diff
