#pragma once

#include <memory>

#include "cmd/output/outcome.hpp"
#include "cmd/workspace/setup.hpp"
#include "cmd/workspace/work_tree.hpp"

namespace migrate::cli {

/// Migrates in memory, with progress shown.
std::unique_ptr<Migration> run_migration(const Setup& setup, Repository& repository);

/// The work tree, migrated in memory: all that a command needs which writes nothing.
class Workspace {
 public:
  explicit Workspace(const Setup& setup)
      : setup_(&setup), tree_(setup.scope()), migration_(run_migration(setup, tree_)) {}

  const Migration& migration() const { return *migration_; }
  Outcome outcome() const;

 private:
  const Setup* setup_;
  WorkTree tree_;
  std::unique_ptr<Migration> migration_;
};

}  // namespace migrate::cli
