#include "transforms/core/repository.hpp"

#include <algorithm>
#include <iterator>

#include "transforms/core/encoding.hpp"
#include "transforms/core/path.hpp"
#include "transforms/core/text.hpp"

namespace migrate {

bool is_unsupported_unicode(std::string_view bytes) {
  std::string zeros;
  for (const char byte : bytes.substr(0, 8)) zeros += byte == '\0' ? '0' : 'x';
  // Two ASCII characters in either byte order, or a UTF-32 mark and one such character.
  return zeros.starts_with("x0x0") || zeros.starts_with("0x0x") ||
         one_of(zeros, {"x000x000", "000x000x", "xx00x000", "00xx000x"});
}

bool FileFilter::wants(std::string_view path, std::string_view bytes) const {
  if (has(names, base_name(path))) return true;
  const Encoding encoding = encoding_of(bytes);
  if (encoding == Encoding::Utf16Le || encoding == Encoding::Utf16Be ||
      is_unsupported_unicode(bytes)) {
    // Dropping the zero bytes finds ASCII words even in UTF-16 that is malformed elsewhere.
    std::string narrow;
    std::remove_copy(bytes.begin(), bytes.end(), std::back_inserter(narrow), '\0');
    return words.occurs_in(narrow);
  }
  return words.occurs_in(bytes) && !is_binary(bytes);
}

std::optional<std::string> Repository::resolve(const std::string& path) {
  if (path.starts_with('/') || is_within(path, "..")) return std::nullopt;
  return path;
}

MemoryRepository::MemoryRepository(std::vector<File> files) : files_(std::move(files)) {
  std::sort(files_.begin(), files_.end(),
            [](const File& a, const File& b) { return a.path < b.path; });
}

std::vector<File> MemoryRepository::search(const FileFilter& filter) {
  std::vector<File> found;
  std::copy_if(files_.begin(), files_.end(), std::back_inserter(found), [&](const File& file) {
    return !file.problem.empty() || filter.wants(file.path, file.bytes);
  });
  return found;
}

std::optional<File> MemoryRepository::read(const std::string& path) {
  const auto file = std::partition_point(files_.begin(), files_.end(),
                                         [&](const File& other) { return other.path < path; });
  if (file == files_.end() || file->path != path) return {};
  return *file;
}

std::vector<std::string> MemoryRepository::list(const std::string& folder) {
  auto file = std::partition_point(files_.begin(), files_.end(),
                                   [&](const File& other) { return other.path <= folder; });
  std::vector<std::string> paths;
  for (; file != files_.end() && file->path.starts_with(folder); ++file) {
    if (is_within(file->path, folder)) paths.push_back(file->path);
  }
  return paths;
}

}  // namespace migrate
