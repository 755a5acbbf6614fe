#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "transforms/core/word_set.hpp"

namespace migrate {

struct File {
  /// Relative to the repository's root. A file of the superproject around it starts with `../`.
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
  /// The problem is that git tracks the file but its objects lack it, as in a partial clone.
  bool is_unfetched = false;
};

/// Whether these bytes start like UTF-32, or like UTF-16 without a byte order mark. git writes such
/// files for `working-tree-encoding`. They can be searched for words, but not parsed.
bool is_unsupported_unicode(std::string_view bytes);

/// Which files a search wants.
struct FileFilter {
  WordSet words;
  /// Base names that are wanted whatever the file holds.
  std::vector<std::string> names;

  /// A binary file is wanted only by its name. Safe to call from many threads.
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
  /// Files that git ignores are left out.
  virtual std::vector<File> search(const FileFilter& filter) = 0;
  /// One regular file, if it exists. No symbolic link is followed: see `resolve`.
  virtual std::optional<File> read(const std::string& path) = 0;
  /// The regular files and symbolic links at any depth below `folder`, in path order. Files that
  /// git ignores are included.
  virtual std::vector<std::string> list(const std::string& folder) = 0;
  /// What `path` names once symbolic links are followed, which need not exist. Empty if that is
  /// outside the repository, or if the links loop.
  virtual std::optional<std::string> resolve(const std::string& path);
  /// The top folder of each git repository in sight. A Flux or Argo CD path starts at one of them.
  virtual std::vector<std::string> roots() { return {""}; }
};

/// A repository whose files are all given up front.
class MemoryRepository : public Repository {
 public:
  explicit MemoryRepository(std::vector<File> files);

  const std::vector<File>& files() const { return files_; }

  std::vector<File> search(const FileFilter& filter) override;
  std::optional<File> read(const std::string& path) override;
  std::vector<std::string> list(const std::string& folder) override;

 private:
  std::vector<File> files_;
};

}  // namespace migrate
