#include "transforms/diff/secrets.hpp"

#include <algorithm>

#include "transforms/core/sorted_spans.hpp"
#include "transforms/core/text.hpp"

namespace migrate::diff {
namespace {

/// `-----BEGIN` in base64, as kubeconfigs and chart values hold keys.
constexpr std::string_view kEncodedPem = "LS0tLS1CRUdJTi";

/// Whether `word`, at `offset`, is the whole value of a `kind` key.
bool is_kind(std::string_view text, std::size_t offset, std::string_view word) {
  if (offset == 0 || is_identifier(char_at(text, offset + word.size()))) return false;
  const std::size_t key_end = text.find_last_not_of("\"': \t", offset - 1);
  return key_end != npos && text.substr(0, key_end + 1).ends_with("kind");
}

Span document_around(std::string_view text, std::size_t offset) {
  const std::size_t begin = text.rfind("\n---", offset);
  std::size_t end = text.find("\n---", offset);
  while (end != npos && char_at(text, end + 4) == '-') end = text.find("\n---", end + 1);
  return {begin == npos ? 0 : begin, std::min(end, text.size())};
}

/// What follows a `data` or `stringData` key on this line, or npos when it has no such key.
std::size_t after_data_key(std::string_view line) {
  for (const std::string_view key : {"data", "stringData"}) {
    for (std::size_t at = line.find(key); at != npos; at = line.find(key, at + 1)) {
      const std::size_t colon = line.find_first_not_of("\"' ", at + key.size());
      if (!is_identifier(char_at(line, at - 1)) && char_at(line, colon) == ':') return colon + 1;
    }
  }
  return npos;
}

}  // namespace

SecretLines::SecretLines(std::string_view text)
    : text_(text), has_encoded_keys_(contains(text, kEncodedPem)) {
  constexpr std::string_view kSecret = "Secret";
  for (std::size_t at = text.find(kSecret); at != npos; at = text.find(kSecret, at + 1)) {
    if (!is_kind(text, at, kSecret)) continue;
    const Span document = document_around(text, at);
    add_secret_data(document);
    at = document.end;
  }
  add_private_keys();
}

void SecretLines::add_secret_data(Span document) {
  std::size_t key_indent = npos;
  for (std::size_t at = document.begin; at < document.end; at = next_line(text_, at)) {
    const Span span(at, line_end(text_, at));
    const std::string_view line = span.of(text_);
    const std::size_t indent = line.find_first_not_of(" \t");
    if (indent == npos) continue;
    const bool is_structure = line[indent] != '#' && !line.substr(indent).starts_with("{{");
    if (key_indent != npos && (indent > key_indent || !is_structure)) {
      data_.push_back(span);
      continue;
    }
    const std::size_t value = after_data_key(line);
    key_indent = value == npos ? npos : line.find_first_not_of(" \t-");
    if (value != npos && trim(line.substr(value)).size() > 1) data_.push_back(span);
  }
}

void SecretLines::add_private_keys() {
  constexpr std::string_view kArmour = "PRIVATE KEY";
  for (std::size_t at = text_.find(kArmour); at != npos; at = text_.find(kArmour, at + 1)) {
    const std::size_t end = std::min(text_.find("-----END", at), text_.size());
    keys_.emplace_back(at, end);
    at = std::min(text_.find(kArmour, end), text_.size());
  }
}

bool SecretLines::covers(Span lines) const {
  return overlaps_any(data_, lines) || overlaps_any(keys_, lines) ||
         (has_encoded_keys_ && contains(lines.of(text_), kEncodedPem));
}

}  // namespace migrate::diff
