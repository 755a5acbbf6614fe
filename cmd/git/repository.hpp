#pragma once

#include <string>

#include "cmd/git/library.hpp"
#include "cmd/git/settings.hpp"

namespace migrate::cli {

/// A repository opened through libgit2, at the commit that HEAD named when it was opened.
class GitRepository {
 public:
  /// Throws when libgit2 cannot open it, or when it has no commit yet.
  explicit GitRepository(const std::string& folder);

  git_repository* get() const { return repository_.get(); }
  git_commit* head() const { return head_.get(); }
  git_tree* tree() const { return tree_.get(); }
  const GitSettings& settings() const { return settings_; }
  /// A path in the folder that linked work trees share, usually `.git`.
  std::string common_path(const std::string& name) const;
  /// Null when HEAD's tree has no such path.
  GitHandle<git_tree_entry> entry_at(const std::string& path) const;

 private:
  GitHandle<git_repository> repository_;
  GitHandle<git_commit> head_;
  GitHandle<git_tree> tree_;
  GitSettings settings_;
};

}  // namespace migrate::cli
