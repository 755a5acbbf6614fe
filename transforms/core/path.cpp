#include "transforms/core/path.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "transforms/core/text.hpp"

namespace migrate {

std::string_view base_name(std::string_view path) { return path.substr(path.rfind('/') + 1); }

std::string_view folder_of(std::string_view path) {
  const std::size_t slash = path.rfind('/');
  return path.substr(0, slash == npos ? 0 : slash);
}

std::string_view extension_of(std::string_view path) {
  const std::string_view name = base_name(path);
  const std::size_t dot = name.rfind('.');
  return dot == npos ? std::string_view{} : name.substr(dot + 1);
}

std::string resolve_path(std::string_view folder, std::string_view relative) {
  std::vector<std::string_view> parts;
  for (const std::string_view path : {folder, relative}) {
    for (const std::string_view part : split(path, '/')) {
      if (part == ".." && !parts.empty() && parts.back() != "..") {
        parts.pop_back();
      } else if (!part.empty() && part != ".") {
        parts.push_back(part);
      }
    }
  }
  return fmt::to_string(fmt::join(parts, "/"));
}

bool is_within(std::string_view path, std::string_view folder) {
  return folder.empty() ||
         (path.starts_with(folder) && (path.size() == folder.size() || path[folder.size()] == '/'));
}

}  // namespace migrate
