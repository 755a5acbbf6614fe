#include "cmd/workspace/config.hpp"

#include <fmt/format.h>

#include <optional>
#include <stdexcept>
#include <system_error>

#include "cmd/system/files.hpp"
#include "cmd/workspace/patterns.hpp"
#include "transforms/core/text.hpp"

namespace migrate::cli {
namespace {

std::optional<std::string> try_real_path(const std::string& path) {
  try {
    return real_path(path);
  } catch (const std::system_error&) {
    return std::nullopt;
  }
}

}  // namespace

std::string read_repository_file(const Scope& scope, const std::string& path) {
  const std::string file = path.starts_with('/') ? path : scope.absolute(path);
  if (std::optional<std::string> real = try_real_path(file)) {
    const std::string inner = relative_path(scope.absolute("").substr(1), real->substr(1));
    const std::string folded = lowercase(inner);
    const std::vector<std::string_view> names = split(folded, '/');
    if (!has(names, "..") && !has(names, ".git") && type_of(*real) == FileType::Regular) {
      return read_file(*real);
    }
  }
  throw OptionError(fmt::format("{} is not a regular file inside the repository", path));
}

File config_file(const Scope& scope) {
  constexpr std::string_view kMisnamed = ".karmada-migrate.yml";
  if (type_of(scope.absolute(kMisnamed)) != FileType::Missing) {
    throw std::runtime_error(
        fmt::format("{} would not be read; name it {}", scope.display(kMisnamed), kConfigName));
  }
  const std::string name(kConfigName);
  const bool exists = type_of(scope.absolute(name)) != FileType::Missing;
  return {scope.display(name), exists ? read_repository_file(scope, name) : ""};
}

std::vector<IgnoreEntry> ignores_of(const Config& config) {
  std::vector<IgnoreEntry> ignores = config.ignores();
  for (IgnoreEntry& ignore : ignores) {
    if (!ignore.fingerprint.empty()) {
      ignore.covers = [file = ignore.paths[0]](std::string_view path) { return path == file; };
    } else if (!ignore.paths.empty()) {
      Patterns patterns;
      for (const std::string& path : ignore.paths) patterns.add(path);
      ignore.covers = [patterns](std::string_view path) { return patterns.covers(path); };
    }
  }
  return ignores;
}

}  // namespace migrate::cli
