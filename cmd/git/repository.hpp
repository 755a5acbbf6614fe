#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>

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
  const git_tree_entry* entry_at(std::string_view path) const;

 private:
  const git_tree* tree_at(std::string_view folder) const;

  GitHandle<git_repository> repository_;
  GitHandle<git_commit> head_;
  GitHandle<git_tree> tree_;
  /// libgit2's own lookup would read every folder on a path again for each file.
  mutable std::map<std::string, GitHandle<git_tree>, std::less<>> folders_;
  GitSettings settings_;
};

}  // namespace migrate::cli
