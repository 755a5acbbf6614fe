#pragma once

#include <string>
#include <vector>

#include "cmd/system/files.hpp"
#include "cmd/workspace/scope.hpp"

namespace migrate::cli {

/// The files below a root that git would not ignore.
struct Listing {
  /// Regular files of one folder: few enough to be one thread's task.
  struct Batch {
    std::string folder;
    std::vector<std::string> names;
    /// They belong to another git repository inside this one, and no PATH names it.
    bool foreign = false;
  };

  std::vector<Batch> batches;
  /// Unreadable folders, pipes and the like.
  std::vector<File> problems;
  /// The temporary files of a rewrite that was killed.
  std::vector<std::string> leftovers;
};

/// Lists the whole git work tree, or outside git the PATHs. Follows no link.
Listing list_files(const Folder& root, const Scope& scope);

}  // namespace migrate::cli
