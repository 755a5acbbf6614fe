#pragma once

#include <string>
#include <vector>

#include "cmd/git/repository.hpp"
#include "transforms/model/results.hpp"

namespace migrate::cli {

/// A branch that is yet to be made, one commit ahead of HEAD.
class NewBranch {
 public:
  /// Throws when the name is bad or taken, or when git knows no identity. So a review is never
  /// lost to a mistake that was there before it began.
  NewBranch(const GitRepository& repository, std::string name);

  /// Returns the commit's short id. HEAD, the index and the work tree stay as they are.
  std::string commit(const std::vector<Rewrite>& rewrites, const std::string& message) const;

 private:
  GitHandle<git_tree> write_tree(const std::vector<Rewrite>& rewrites) const;

  const GitRepository* repository_;
  std::string name_;
  GitHandle<git_signature> author_;
  GitHandle<git_signature> committer_;
};

}  // namespace migrate::cli
