#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "transforms/catalog/catalog.hpp"
#include "transforms/core/repository.hpp"
#include "transforms/syntax/tree/source.hpp"
#include "transforms/views/files/invocation.hpp"
#include "transforms/views/files/object.hpp"
#include "transforms/views/files/roles.hpp"

namespace migrate {

/// A parsed file, with the objects and commands in it.
struct IndexedFile {
  IndexedFile(File file, const Roles& roles);

  Source source;
  /// What its name or its first lines say that it is. Null if they leave it live.
  const Roles::Role* role;
  /// Why the file is left alone and listed: vendored, generated, a changelog. Or "" for a live
  /// file.
  std::string skip_reason;
  /// Encrypted with SOPS, whose checksum covers the plain values too.
  bool encrypted = false;
  std::vector<Object> objects;
  std::vector<Invocation> invocations;

  const std::string& path() const { return source.path(); }
  const Region& region() const { return source.regions().front(); }
  /// Whether its findings are shown.
  bool is_in_scope() const { return source.file().selected && skip_reason.empty(); }
  bool is_generated() const { return role != nullptr && role->is_generated; }
  bool is_writable() const { return is_in_scope() && !encrypted && !is_generated(); }
};

/// The files of a repository that have been parsed so far.
class FileSet {
 public:
  /// Parses the files that `filter` wants, in parallel.
  FileSet(const Catalog& catalog, Repository& repository, const FileFilter& filter);

  const Catalog& catalog() const { return *catalog_; }
  Repository& repository() { return *repository_; }
  /// The files that the filter wanted, in path order, and then those that were loaded later.
  const std::vector<IndexedFile*>& files() const { return files_; }
  const IndexedFile* find(std::string_view path) const;
  const IndexedFile& file_of(const Source& source) const { return *files_[source.number]; }
  const IndexedFile& file_of(const Node& node) const { return file_of(*node.region->source); }

  /// Null if there is no such file.
  IndexedFile* load(const std::string& path);
  /// Loads those that exist, in parallel.
  void load_all(std::vector<std::string> paths);
  /// Loads the files below `folder` that `is_wanted` picks by their path, and returns them.
  std::vector<IndexedFile*> load_below(const std::string& folder,
                                       const std::function<bool(std::string_view)>& is_wanted);
  /// Loads every file that holds one of the words. This reads the whole repository again.
  void load_containing(std::vector<std::string> words);

  /// Says that a live build or release reads this file, which makes it live whatever its role. It
  /// need not be loaded yet.
  void mark_as_built(const std::string& path);

 private:
  void add(std::vector<File> files);

  const Catalog* catalog_;
  Repository* repository_;
  Roles roles_;
  std::unordered_set<std::string> built_;
  std::vector<std::unique_ptr<IndexedFile>> owned_;
  std::vector<IndexedFile*> files_;
  std::unordered_map<std::string_view, IndexedFile*> by_path_;
};

/// What a view found in each file. A file that was loaded after the view was made has nothing.
template <typename Item>
class PerFile {
 public:
  explicit PerFile(const FileSet& files) : items_(files.files().size()) {}

  std::vector<Item>& operator[](const IndexedFile& file) { return items_[file.source.number]; }
  std::span<const Item> in(const IndexedFile& file) const {
    if (file.source.number >= items_.size()) return {};
    return items_[file.source.number];
  }
  /// In the order of the files.
  std::vector<const Item*> all() const {
    std::vector<const Item*> all;
    for (const std::vector<Item>& items : items_) {
      for (const Item& item : items) all.push_back(&item);
    }
    return all;
  }

 private:
  std::vector<std::vector<Item>> items_;
};

}  // namespace migrate
