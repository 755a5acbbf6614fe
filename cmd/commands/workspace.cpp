#include "cmd/commands/workspace.hpp"

#include "cmd/proof/prove.hpp"
#include "cmd/terminal/progress.hpp"

namespace migrate::cli {

std::unique_ptr<Migration> run_migration(const Setup& setup, Repository& repository) {
  const Progress progress("Reading files");
  return std::make_unique<Migration>(setup.selection(), repository);
}

Workspace::Workspace(const Setup& setup)
    : setup_(&setup),
      tree_(setup.scope()),
      migration_(run_migration(setup, tree_)),
      builds_(prove(setup.arguments(), tree_, *migration_)) {}

Outcome Workspace::outcome() const {
  Outcome outcome(*setup_, *migration_);
  outcome.builds = builds_;
  outcome.can_acknowledge = true;
  outcome.unfinished = tree_.is_half_rewritten();
  if (outcome.unfinished) {
    outcome.remarks.emplace_back(
        "An earlier rewrite was killed half-way; the next one finishes it.");
  }
  return outcome;
}

}  // namespace migrate::cli
