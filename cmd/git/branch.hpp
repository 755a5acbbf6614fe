#pragma once

#include <string>
#include <vector>

#include "cmd/git/repository.hpp"
#include "transforms/model/results.hpp"

namespace migrate::cli {

/// A branch that is yet to be made, some commits ahead of HEAD.
class NewBranch {
 public:
  /// Throws when the name is bad or taken, or when git knows no identity. So a review is never
  /// lost to a mistake that was there before it began.
  NewBranch(const GitRepository& repository, std::string name);

  /// The files of each commit.
  using Trees = std::vector<GitHandle<git_tree>>;

  /// Stores the last of `trees`, or HEAD's, with these rewrites. Nothing refers to it yet.
  void add_tree(Trees& trees, const std::vector<Rewrite>& rewrites) const;
  /// Commits each tree with its message, and then makes the branch. Returns the commits' short ids.
  /// HEAD, the index and the work tree stay as they are.
  std::vector<std::string> create(const Trees& trees,
                                  const std::vector<std::string>& messages) const;
  /// Both, for a branch of one commit.
  std::string commit(const std::vector<Rewrite>& rewrites, const std::string& message) const;

 private:
  GitHandle<git_commit> write_commit(const git_tree& tree, const git_commit* parent,
                                     const std::string& message) const;

  const GitRepository* repository_;
  std::string name_;
  GitHandle<git_signature> author_;
  GitHandle<git_signature> committer_;
};

}  // namespace migrate::cli
