#include "transforms/core/text.hpp"

#include <fnmatch.h>

#include <numeric>

namespace migrate {
namespace {

std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), std::size_t{0});
  for (const char c : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j < row.size(); ++j) {
      const std::size_t replaced = diagonal + (lower(c) == lower(b[j - 1]) ? 0 : 1);
      diagonal = row[j];
      row[j] = std::min({replaced, row[j] + 1, row[j - 1] + 1});
    }
  }
  return row.back();
}

}  // namespace

std::string lowercase(std::string_view text) {
  std::string result(text);
  std::transform(result.begin(), result.end(), result.begin(), lower);
  return result;
}

bool equal_ignoring_case(std::string_view a, std::string_view b) {
  return std::equal(a.begin(), a.end(), b.begin(), b.end(),
                    [](char x, char y) { return lower(x) == lower(y); });
}

std::string_view trim(std::string_view text) {
  while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
  return text;
}

std::string replace_all(std::string_view text, std::string_view from, std::string_view to) {
  std::string result;
  for (std::size_t found = text.find(from); found != npos; found = text.find(from)) {
    result.append(text.substr(0, found)).append(to);
    text.remove_prefix(found + from.size());
  }
  return result.append(text);
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> pieces;
  for (std::size_t found = text.find(separator); found != npos; found = text.find(separator)) {
    pieces.push_back(text.substr(0, found));
    text.remove_prefix(found + 1);
  }
  pieces.push_back(text);
  return pieces;
}

bool continues_before(std::string_view text, Span word, std::string_view joiners) {
  const std::size_t before = std::size_t{word.begin} - 1;
  return is_identifier(char_at(text, has(joiners, char_at(text, before)) ? before - 1 : before));
}

bool continues_after(std::string_view text, Span word, std::string_view joiners) {
  return is_identifier(char_at(text, word.end + (has(joiners, char_at(text, word.end)) ? 1 : 0)));
}

std::vector<Span> find_word(std::string_view text, std::string_view word,
                            std::string_view joiners) {
  std::vector<Span> found;
  for (std::size_t at = find_text(text, word); at != npos; at = find_text(text, word, at + 1)) {
    const Span span(at, at + word.size());
    if (!continues_before(text, span, joiners) && !continues_after(text, span, joiners))
      found.push_back(span);
  }
  return found;
}

bool contains_word(std::string_view text, std::string_view word) {
  return !find_word(text, word).empty();
}

std::size_t document_end(std::string_view text, std::size_t offset) {
  for (std::size_t at = text.find("\n---", offset); at != npos; at = text.find("\n---", at + 1)) {
    if (at + 4 == text.size() || is_space(text[at + 4])) return at + 1;
  }
  return text.size();
}

bool glob_match(std::string_view pattern, std::string_view text) {
  // Most texts differ before the first wildcard, which spares two copies.
  const auto rest = std::mismatch(pattern.begin(), pattern.end(), text.begin(), text.end()).first;
  const auto is_special = [](char c) { return c == '*' || c == '?' || c == '[' || c == '\\'; };
  if (rest != pattern.end() && std::none_of(pattern.begin(), rest + 1, is_special)) return false;
  return fnmatch(std::string(pattern).c_str(), std::string(text).c_str(), 0) == 0;
}

std::string nearest(std::string_view typed, const std::vector<std::string>& choices) {
  std::string best;
  std::size_t best_distance = std::max<std::size_t>(2, typed.size() / 3) + 1;
  for (const std::string& choice : choices) {
    const bool is_part = typed.size() >= 3 && contains(choice, typed);
    const std::size_t distance = std::min(edit_distance(typed, choice), is_part ? 2 : npos);
    if (distance < best_distance) {
      best = choice;
      best_distance = distance;
    }
  }
  return best;
}

std::size_t line_start(std::string_view text, std::size_t offset) {
  return offset == 0 ? 0 : text.rfind('\n', offset - 1) + 1;
}

std::size_t line_end(std::string_view text, std::size_t offset) {
  const std::size_t end = std::min(text.find('\n', offset), text.size());
  return end > offset && text[end - 1] == '\r' ? end - 1 : end;
}

std::size_t next_line(std::string_view text, std::size_t offset) {
  const std::size_t end = text.find('\n', offset);
  return end == npos ? text.size() : end + 1;
}

std::size_t skip_blanks(std::string_view text, std::size_t offset) {
  while (is_blank(char_at(text, offset))) ++offset;
  return offset;
}

bool starts_line(std::string_view text, std::size_t offset) {
  while (offset > 0 && is_blank(text[offset - 1])) --offset;
  return offset == 0 || text[offset - 1] == '\n';
}

std::string_view line_break_at(std::string_view text, std::size_t offset) {
  std::size_t found = text.find('\n', offset);
  if (found == npos) found = text.rfind('\n');
  return found != npos && char_at(text, found - 1) == '\r' ? "\r\n" : "\n";
}

}  // namespace migrate
