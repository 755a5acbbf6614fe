#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "transforms/catalog/catalog.hpp"
#include "transforms/core/repository.hpp"
#include "transforms/views/builds/patch.hpp"
#include "transforms/views/commands/command_line.hpp"
#include "transforms/views/files/invocation.hpp"
#include "transforms/views/files/object.hpp"
#include "transforms/views/helm/release.hpp"
#include "transforms/views/helm/values.hpp"

namespace migrate {

/// A parsed file and what it means.
struct IndexedFile {
  explicit IndexedFile(File file);

  Source source;
  /// Why the file is left alone and listed: vendored, generated, a changelog. Or "".
  std::string skip_reason;
  /// Encrypted with SOPS, whose checksum covers the plain values too.
  bool encrypted = false;

  std::vector<Object> objects;
  std::vector<Invocation> invocations;
  std::vector<ChartRelease> releases;
  std::vector<Values> values;
  std::vector<CommandLine> command_lines;

  const std::string& path() const { return source.path(); }
  const Region& region() const { return source.regions().front(); }
  /// Whether its findings are shown.
  bool is_in_scope() const { return source.file().selected && skip_reason.empty(); }
  bool is_writable() const { return is_in_scope() && !encrypted; }
};

/// The files that matter to a run, parsed and linked.
class Index {
 public:
  /// Parses the files that `filter` wants, in parallel, and links them.
  Index(const Catalog& catalog, Repository& repository, const FileFilter& filter);

  const Catalog& catalog() const { return *catalog_; }
  /// The triggered files in path order, then those pulled in.
  const std::vector<IndexedFile*>& files() const { return files_; }
  const IndexedFile* find(std::string_view path) const;
  const IndexedFile& file_of(const Source& source) const;
  const IndexedFile& file_of(const Node& node) const { return file_of(*node.region->source); }

  /// Pulls in one file, if it exists.
  IndexedFile* load(const std::string& path);
  /// Pulls in every file that holds one of the words. This reads the whole repository again.
  void load_containing(std::vector<std::string> words);

  const std::vector<Patch>& patches() const { return patches_; }
  /// Whether a kustomization uses this map as a merge patch, so that it is not a whole object.
  bool is_merge_patch(const Node& map) const { return merge_patches_.contains(&map); }

 private:
  void add(std::vector<File> files);

  const Catalog* catalog_;
  Repository* repository_;
  std::vector<std::unique_ptr<IndexedFile>> owned_;
  std::vector<IndexedFile*> files_;
  std::unordered_map<std::string_view, IndexedFile*> by_path_;
  std::vector<Patch> patches_;
  std::unordered_set<const Node*> merge_patches_;
};

}  // namespace migrate
