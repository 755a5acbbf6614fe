#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cmd/git/repository.hpp"
#include "cmd/workspace/patterns.hpp"
#include "cmd/workspace/scope.hpp"
#include "transforms/core/repository.hpp"
#include "transforms/model/results.hpp"

namespace migrate::cli {

/// The files as HEAD has them.
class HeadTree : public Repository {
 public:
  /// Throws when a PATH is not in HEAD.
  HeadTree(const GitRepository& repository, const Scope& scope);

  std::vector<File> search(const FileFilter& filter) override;
  std::optional<File> read(const std::string& path) override;

  /// The selected files that git stores through a filter, whose real text cannot be seen.
  std::vector<Skipped> filtered() const;
  /// Whether the work tree's copy differs from the one that was rewritten.
  bool has_uncommitted_changes(const Rewrite& rewrite) const;

 private:
  struct Blob {
    std::string path;
    git_oid id;
  };

  GitHandle<git_odb> open_objects() const;
  void read_attributes();
  void add_filter_patterns(std::string_view attributes, std::string_view folder);
  std::optional<File> load(git_odb* objects, const Blob& blob, const FileFilter* filter) const;
  bool is_filtered(std::string_view path) const;

  const GitRepository* repository_;
  const Scope* scope_;
  /// Regular files, in path order.
  std::vector<Blob> blobs_;
  Patterns filter_patterns_;
};

}  // namespace migrate::cli
