#include "transforms/proof/build.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "transforms/core/text.hpp"

namespace migrate::proof {

bool Build::reads_any(const Paths& paths) const {
  return std::ranges::any_of(inputs,
                             [&](const Input& input) { return paths.contains(input.path); });
}

const Rewrite* find_rewrite(const std::vector<Rewrite>& rewrites, std::string_view path) {
  const auto found = std::ranges::lower_bound(rewrites, path, {}, &Rewrite::path);
  return found != rewrites.end() && found->path == path ? &*found : nullptr;
}

std::vector<Rewrite> rewrites_read_by(const Build& build, const std::vector<Rewrite>& rewrites) {
  std::vector<Rewrite> read;
  for (const Input& input : build.inputs) {
    if (const Rewrite* rewrite = find_rewrite(rewrites, input.path)) read.push_back(*rewrite);
  }
  return read;
}

std::string cause_of_failure(std::string_view errors) {
  constexpr std::size_t kLongestCause = 240;
  constexpr std::string_view kLead = "error: ";
  std::string_view cause = trim(errors);
  for (const std::string_view line : split(errors, '\n')) {
    if (!lowercase(line).starts_with(kLead)) continue;
    cause = line.substr(kLead.size());
    break;
  }
  // Values follow these characters, and a chart's own message follows its position in parentheses.
  cause = cause.substr(0, cause.find_first_of("\n\"`{["));
  if (const std::size_t position = cause.find("): "); position != npos) {
    cause = cause.substr(0, position + 1);
  }
  cause = cause.substr(0, cause.find_last_not_of(" :.=") + 1);
  // The innermost cause comes last.
  if (cause.size() <= kLongestCause) return std::string(cause);
  return fmt::format("...{}", cause.substr(cause.size() - kLongestCause));
}

}  // namespace migrate::proof
