#include "cmd/workspace/workspace.hpp"

#include "cmd/output/progress.hpp"

namespace migrate::cli {

Workspace::Workspace(const Setup& setup) : setup_(&setup) {
  const Progress progress("Reading files");
  migration_.emplace(setup.selection(), tree_.emplace(setup.scope()));
}

Outcome Workspace::outcome() const {
  Outcome outcome(*setup_, *migration_);
  outcome.unfinished = tree_->is_half_rewritten();
  if (outcome.unfinished) {
    outcome.remarks.emplace_back(
        "An earlier rewrite was killed half-way; the next one finishes it.");
  }
  return outcome;
}

}  // namespace migrate::cli
