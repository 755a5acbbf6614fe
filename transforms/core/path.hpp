#pragma once

#include <string>
#include <string_view>

/// Repository paths: relative to the root, separated by `/`, with "" for the root itself.
namespace migrate {

std::string_view base_name(std::string_view path);
std::string_view folder_of(std::string_view path);
/// The part after the last dot of the base name, or "".
std::string_view extension_of(std::string_view path);
/// `relative` as seen from `folder`, with `.` and `..` resolved.
std::string resolve_path(std::string_view folder, std::string_view relative);
bool is_within(std::string_view path, std::string_view folder);

}  // namespace migrate
