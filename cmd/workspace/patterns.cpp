#include "cmd/workspace/patterns.hpp"

#include "cmd/system/files.hpp"
#include "transforms/core/path.hpp"
#include "transforms/core/text.hpp"

namespace migrate::cli {

void Patterns::add(std::string_view lines, std::string_view folder) {
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  if (lines.starts_with(kByteOrderMark)) lines.remove_prefix(kByteOrderMark.size());
  for (const std::string_view line : split(lines, '\n')) add_line(line, folder);
}

void Patterns::add_line(std::string_view line, std::string_view folder) {
  if (line.ends_with('\r')) line.remove_suffix(1);
  while (line.ends_with(' ') && !line.ends_with("\\ ")) line.remove_suffix(1);
  if (line.starts_with('#')) return;
  Pattern pattern{.folder = std::string(folder),
                  .negated = line.starts_with('!'),
                  .folders_only = line.ends_with('/')};
  if (pattern.negated) line.remove_prefix(1);
  if (pattern.folders_only) line.remove_suffix(1);
  pattern.anchored = contains(line, "/");
  if (line.starts_with('/')) line.remove_prefix(1);
  if (line.empty()) return;
  if (line.find_last_of("*?]") != line.size() - 1) pattern.last = line.back();
  for (const std::string_view part : split(line, '/')) pattern.parts.emplace_back(part);
  index_.add(line, patterns_.size());
  patterns_.push_back(std::move(pattern));
}

bool Patterns::Pattern::matches(std::string_view path) const {
  if (path == folder || !is_within(path, folder)) return false;
  if (!anchored) return name_matches(parts.front(), base_name(path));
  return path_matches(parts, path.substr(folder.empty() ? 0 : folder.size() + 1));
}

std::optional<bool> Patterns::verdict(std::string_view path, bool is_folder) const {
  // Up to this many, trying them all is faster than looking them up.
  constexpr std::size_t kFewPatterns = 256;
  const bool are_few = patterns_.size() <= kFewPatterns;
  const std::vector<std::size_t> likely =
      are_few ? std::vector<std::size_t>() : index_.candidates(path);
  for (std::size_t at = are_few ? patterns_.size() : likely.size(); at-- > 0;) {
    const Pattern& pattern = patterns_[are_few ? at : likely[at]];
    if (pattern.last != '\0' && !path.ends_with(pattern.last)) continue;
    if ((is_folder || !pattern.folders_only) && pattern.matches(path)) return !pattern.negated;
  }
  return std::nullopt;
}

bool Patterns::covers(std::string_view file) const {
  for (std::string_view path = file; !path.empty(); path = folder_of(path)) {
    if (verdict(path, path != file).value_or(false)) return true;
  }
  return false;
}

}  // namespace migrate::cli
