#pragma once

#include <memory>
#include <vector>

#include "cmd/output/outcome.hpp"
#include "cmd/workspace/setup.hpp"
#include "cmd/workspace/work_tree.hpp"

namespace migrate::cli {

/// Migrates in memory, with progress shown.
std::unique_ptr<Migration> run_migration(const Setup& setup, Repository& repository);

/// The work tree, migrated in memory and proved: all that a command needs which writes nothing.
class Workspace {
 public:
  explicit Workspace(const Setup& setup);

  const Migration& migration() const { return *migration_; }
  Repository& repository() { return tree_; }
  Outcome outcome() const;

 private:
  const Setup* setup_;
  WorkTree tree_;
  std::unique_ptr<Migration> migration_;
  std::vector<proof::Verdict> builds_;
};

}  // namespace migrate::cli
