#include "transforms/proof/expected_changes.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <set>

#include "transforms/core/encoding.hpp"
#include "transforms/core/text.hpp"

namespace migrate::proof {
namespace {

/// The lines that `text` has and `other` has not, without their indentation.
std::vector<std::string_view> lines_only_in(std::string_view text, std::string_view other) {
  std::multiset<std::string_view> unmatched;
  for (const std::string_view line : split(other, '\n')) unmatched.insert(trim(line));
  std::vector<std::string_view> lines;
  for (const std::string_view line : split(text, '\n')) {
    if (!unmatched.extract(trim(line))) lines.push_back(trim(line));
  }
  return lines;
}

bool are_all_in(std::string_view text, const std::vector<std::string_view>& lines) {
  return std::ranges::all_of(lines, [&](std::string_view line) { return contains(text, line); });
}

bool both_match(const Difference& difference, const RE2& pattern) {
  return RE2::FullMatch(difference.wanted, pattern) && RE2::FullMatch(difference.found, pattern);
}

}  // namespace

std::string without_hashed_names(std::string_view stream) {
  static const RE2 suffix(R"(-[2456789bcdfghkmt]{10}\b)", RE2::Latin1);
  std::string text(stream);
  RE2::GlobalReplace(&text, suffix, "");
  return text;
}

bool is_checksum(const Difference& difference) {
  static const RE2 hash("[0-9a-f]{16,}");
  return contains(difference.path, "annotations.") && both_match(difference, hash);
}

EditedLines::EditedLines(const Build& build, const std::vector<Rewrite>& rewrites) {
  for (const Rewrite& rewrite : rewrites_read_by(build, rewrites)) {
    const std::string after = rewrite.after();
    for (const auto line : lines_only_in(rewrite.before, after)) (removed_ += line) += '\n';
    for (const auto line : lines_only_in(after, rewrite.before)) (added_ += line) += '\n';
  }
}

bool EditedLines::lead_from(std::string_view before, std::string_view after) const {
  const std::vector<std::string_view> lost = lines_only_in(before, after);
  const std::vector<std::string_view> gained = lines_only_in(after, before);
  return lost.size() + gained.size() > 0 && are_all_in(removed_, lost) &&
         are_all_in(added_, gained);
}

bool EditedLines::explain(const Difference& difference) const {
  static const RE2 base64(R"([A-Za-z0-9+/\n]+[=\n]*)");
  const auto is_copy = [&](std::string_view before, std::string_view after) {
    const bool is_text = contains(before, "\n") || difference.path.starts_with("data.");
    return is_text && !after.empty() && lead_from(before, after);
  };
  return is_copy(difference.wanted, difference.found) ||
         (both_match(difference, base64) &&
          is_copy(decode_base64(difference.wanted), decode_base64(difference.found)));
}

}  // namespace migrate::proof
