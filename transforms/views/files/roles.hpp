#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include "transforms/catalog/catalog.hpp"
#include "transforms/core/repository.hpp"
#include "transforms/core/version.hpp"
#include "transforms/syntax/parse.hpp"
#include "transforms/syntax/tree/source.hpp"

namespace re2 {
class RE2;
}

namespace migrate {

/// The one place that tells which files are not live: someone else's, a record or a fixture. It
/// goes by the catalog's table `roles`. For passages within a live file, see `is_prose`.
class Roles {
 public:
  /// An entry of the table.
  struct Role {
    /// Why its files are skipped.
    std::string_view reason;
    /// A program writes these files, so an edit would not last even where a build reads them.
    bool is_generated = false;
  };

  Roles(const Catalog& catalog, Repository& repository);
  Roles(const Roles&) = delete;
  Roles& operator=(const Roles&) = delete;
  ~Roles();

  /// Null for a live file. Safe to call from many threads.
  const Role* of(const Source& source) const;

  const SpecialKeys& special_keys() const { return special_keys_; }

 private:
  struct Entry;
  /// What lies in a folder.
  struct Neighbours {
    bool has_go_test = false;
    /// The latest release that a subfolder is named after.
    Version newest;
  };

  /// `path` is the source's, after a slash.
  bool fits(Entry& entry, const Source& source, const std::string& path) const;
  Neighbours neighbours_in(std::string_view folder) const;

  Repository* repository_;
  std::vector<std::unique_ptr<Entry>> entries_;
  /// Matches if one of the entries that go by the path alone may.
  std::unique_ptr<re2::RE2> any_path_;
  SpecialKeys special_keys_;
  mutable std::mutex mutex_;
  mutable std::map<std::string, Neighbours, std::less<>> neighbours_;
};

/// Whether SOPS encrypted any of its values.
bool is_encrypted(const Source& source);

}  // namespace migrate
