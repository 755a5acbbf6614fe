#pragma once

#include <mutex>
#include <string>
#include <string_view>
#include <vector>

namespace migrate::cli {

/// What git knows about a work tree's files. It reads git's own files directly, because that takes
/// a fraction of libgit2's start-up and works with the formats that libgit2 cannot open.
class Checkout {
 public:
  /// `folder` is absolute and holds `.git`.
  explicit Checkout(std::string folder);

  /// The patterns of core.excludesFile, then those of info/exclude.
  std::string excludes() const;
  /// Whether the index has this file, or a file below this folder. Safe to call from many threads.
  bool tracks(std::string_view path) const;
  /// The paths in the index, in order. A sparse index also has folders, which end in a slash.
  const std::vector<std::string>& tracked() const;
  /// Whether this is a sparse checkout, which has only some of the tracked files on disk.
  bool is_sparse() const;

 private:
  std::string excludes_file() const;
  void read_index() const;

  std::string folder_;
  std::string git_folder_;
  /// What linked work trees share.
  std::string common_folder_;
  mutable std::once_flag index_read_;
  mutable std::vector<std::string> tracked_;
};

}  // namespace migrate::cli
