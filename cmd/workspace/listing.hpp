#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "cmd/system/files.hpp"
#include "cmd/workspace/scope.hpp"

namespace migrate::cli {

constexpr std::string_view kIgnored = "ignored by git";
constexpr std::string_view kInOtherRepository = "in another git repository";

/// The files below a root that git would not ignore.
struct Listing {
  /// Regular files of one folder: few enough to be one thread's task.
  struct Batch {
    std::string folder;
    std::vector<std::string> names;
    /// Why they are read but never written, or "".
    std::string_view skip_reason;
  };

  std::vector<Batch> batches;
  std::vector<std::string> links;
  /// The folders that hold a `.git`.
  std::vector<std::string> checkouts;
  /// Unreadable folders, pipes and the like.
  std::vector<File> problems;
  /// The temporary files of a rewrite that was killed.
  std::vector<std::string> leftovers;
};

/// Lists the PATHs and the whole git work tree around each. Outside git it lists the whole working
/// directory if the PATHs hold a kustomization, because overlays may stand beside them.
/// Follows no link.
Listing list_files(const Folder& root, const Scope& scope);

}  // namespace migrate::cli
