#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <vector>

#include "transforms/engine/migration.hpp"

namespace migrate::test {

/// A repository's files by path.
using Files = std::map<std::string, std::string>;

const Catalog& built_in_catalog();

/// A migration of files in memory.
class Trial {
 public:
  explicit Trial(Files files, Options options = {}, const Catalog& catalog = built_in_catalog());

  const Migration& migration() const { return migration_; }
  /// All files after every change.
  Files result() const { return with(migration_.rewrites()); }
  Files result_of(const std::vector<std::size_t>& changes) const {
    return with(migration_.rewrites(changes));
  }
  /// `file:line` of each finding of this level.
  std::vector<std::string> places(Level level) const;
  /// Every finding and skipped file, one a line.
  std::string log() const;

 private:
  Files with(const std::vector<Rewrite>& rewrites) const;

  Files files_;
  Selection selection_;
  MemoryRepository repository_;
  Migration migration_;
};

/// Reads the options of a command line. `--exclude` is the program's business, and is not known.
Options options_from(const std::vector<std::string>& words);

/// The folder with `cases/` and `upstream/`, or "" when the setting is absent.
std::string shared_folder();

std::string read_file(const std::string& path);

}  // namespace migrate::test
