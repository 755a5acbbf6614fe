#pragma once

#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "cmd/system/files.hpp"
#include "cmd/workspace/listing.hpp"
#include "cmd/workspace/scope.hpp"
#include "cmd/workspace/tree.hpp"

namespace migrate::cli {

/// The files on disk.
class WorkTree : public Tree {
 public:
  /// Lists the files. Throws when a PATH does not exist.
  explicit WorkTree(const Scope& scope);

  const Folder& root() const { return root_; }
  /// The temporary files of a rewrite that was killed.
  const std::vector<std::string>& leftovers() const { return listing_.leftovers; }
  /// Whether a killed rewrite has replaced some of its files and not the others.
  bool is_half_rewritten() const;
  /// Completes or withdraws a killed rewrite, and returns the number of files it replaced.
  std::size_t recover();

 private:
  std::vector<File> search_own(const FileFilter& filter) override;
  std::optional<File> read_own(const std::string& path) override;
  std::vector<std::string> list_own(const std::string& folder) override;
  std::optional<std::string> own_link_target(const std::string& path) override;

  void attach_superproject();
  void attach_files_not_checked_out(const std::string& folder);
  /// Missing for a path that leads through a link or into `.git`.
  FileType type_without_links(const std::string& path) const;
  void search_batch(const Listing::Batch& batch, const FileFilter& filter,
                    std::vector<File>& found) const;
  /// Null for a file that the listing left out.
  const Listing::Batch* batch_of(std::string_view path);

  Folder root_;
  Listing listing_;
  /// Filled on first use, which most runs never reach.
  std::unordered_multimap<std::string_view, const Listing::Batch*> batches_by_folder_;
  std::once_flag batches_indexed_;
};

}  // namespace migrate::cli
