#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "cmd/system/files.hpp"
#include "cmd/workspace/listing.hpp"
#include "cmd/workspace/scope.hpp"
#include "transforms/core/repository.hpp"

namespace migrate::cli {

/// The problem of a text file past the size limit.
std::string too_large();
/// Puts together what several threads found.
std::vector<File> joined(std::vector<std::vector<File>> parts);

/// The files on disk.
class WorkTree : public Repository {
 public:
  /// Lists the files. Throws when a PATH does not exist.
  explicit WorkTree(const Scope& scope);

  std::vector<File> search(const FileFilter& filter) override;
  std::optional<File> read(const std::string& path) override;

  const Folder& root() const { return root_; }
  /// The temporary files of a rewrite that was killed.
  const std::vector<std::string>& leftovers() const { return listing_.leftovers; }
  /// Whether a killed rewrite has replaced some of its files and not the others.
  bool is_half_rewritten() const;
  /// Completes or withdraws a killed rewrite, and returns the number of files it replaced.
  std::size_t recover();

 private:
  void search_batch(const Listing::Batch& batch, const FileFilter& filter,
                    std::vector<File>& found) const;
  /// Null for a file that the listing left out.
  const Listing::Batch* batch_of(std::string_view path);

  const Scope* scope_;
  Folder root_;
  Listing listing_;
  /// Filled on first use, which most runs never reach.
  std::unordered_multimap<std::string_view, const Listing::Batch*> batches_by_folder_;
};

}  // namespace migrate::cli
