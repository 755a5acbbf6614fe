#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "transforms/core/word_set.hpp"

namespace migrate {

struct File {
  /// Relative to the repository's root.
  std::string path;
  /// As stored, in whatever encoding.
  std::string bytes;
  /// Under a PATH and not excluded. Other files are only read.
  bool selected = true;
  /// How much of `path` the user named. Folders such as `vendor/` are skipped only past it.
  std::size_t named_length = 0;
  /// Why the file must be left alone and listed as skipped, such as a git filter.
  std::string skip_reason;
  /// Why its bytes could not be read. Such a file is reported, never called clean.
  std::string problem;
};

/// Which files a search wants.
struct FileFilter {
  WordSet words;
  /// Base names that are wanted whatever the file holds.
  std::vector<std::string> names;

  /// False for binary files. Safe to call from many threads.
  bool wants(std::string_view path, std::string_view bytes) const;
};

/// The library's only window on the outside world: a work tree, a commit, a stream or a test's map.
class Repository {
 public:
  Repository() = default;
  Repository(const Repository&) = delete;
  Repository& operator=(const Repository&) = delete;
  virtual ~Repository() = default;

  /// Every file that `filter` wants or that has a problem, selected or not, in any order.
  virtual std::vector<File> search(const FileFilter& filter) = 0;
  /// One regular file, if it exists.
  virtual std::optional<File> read(const std::string& path) = 0;
};

/// A repository whose files are all given up front.
class MemoryRepository : public Repository {
 public:
  explicit MemoryRepository(std::vector<File> files);

  const std::vector<File>& files() const { return files_; }

  std::vector<File> search(const FileFilter& filter) override;
  std::optional<File> read(const std::string& path) override;

 private:
  std::vector<File> files_;
};

}  // namespace migrate
