#pragma once

#include <optional>

#include "cmd/output/outcome.hpp"
#include "cmd/workspace/setup.hpp"
#include "cmd/workspace/work_tree.hpp"

namespace migrate::cli {

/// The work tree, migrated in memory: all that a command needs which writes nothing.
class Workspace {
 public:
  /// Does the work, with progress shown.
  explicit Workspace(const Setup& setup);

  const Migration& migration() const { return *migration_; }
  Outcome outcome() const;

 private:
  const Setup* setup_;
  std::optional<WorkTree> tree_;
  std::optional<Migration> migration_;
};

}  // namespace migrate::cli
