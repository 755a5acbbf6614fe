#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "cmd/git/repository.hpp"
#include "cmd/workspace/patterns.hpp"
#include "cmd/workspace/scope.hpp"
#include "cmd/workspace/tree.hpp"
#include "transforms/model/results.hpp"

namespace migrate::cli {

/// The files as HEAD has them.
class HeadTree : public Tree {
 public:
  /// Throws when a PATH is not in HEAD. What HEAD does not hold as text is read from the disk: the
  /// submodules, the superproject, and the files that git stores through a filter.
  HeadTree(const GitRepository& repository, const Scope& scope);
  /// HEAD alone, of the work tree in this absolute folder. Nothing is selected.
  explicit HeadTree(const std::string& folder);

  /// The selected files that git stores through a filter, whose real text cannot be seen.
  std::vector<Skipped> filtered() const;
  /// Whether the work tree's copy differs from the one that was rewritten.
  bool has_uncommitted_changes(const Rewrite& rewrite) const;

 private:
  struct Blob {
    std::string path;
    git_oid id;
    bool is_link;
  };

  std::vector<File> search_own(const FileFilter& filter) override;
  std::optional<File> read_own(const std::string& path) override;
  std::vector<std::string> list_own(const std::string& folder) override;
  std::optional<std::string> own_link_target(const std::string& path) override;

  void list_blobs();
  void attach_work_tree();
  std::vector<Blob>::const_iterator first_from(std::string_view path) const;
  std::optional<File> read_blob(const std::string& path, bool is_link) const;
  GitHandle<git_odb> open_objects() const;
  void read_attributes();
  void add_filter_patterns(std::string_view attributes, std::string_view folder);
  std::optional<File> load(git_odb* objects, const Blob& blob, const FileFilter* filter) const;
  bool is_filtered(std::string_view path) const;

  std::unique_ptr<GitRepository> owned_;
  const GitRepository* repository_;
  /// Regular files and symbolic links, in path order.
  std::vector<Blob> blobs_;
  std::vector<std::string> submodules_;
  Patterns filter_patterns_;
};

}  // namespace migrate::cli
