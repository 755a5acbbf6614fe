#pragma once

#include <cstddef>
#include <vector>

#include "cmd/workspace/setup.hpp"
#include "transforms/engine/migration.hpp"

namespace migrate::cli {

/// How the manual findings of a run compare with those that the configuration acknowledges. Each
/// entry stands for one finding, so a copy of an acknowledged line is a new finding.
struct Matching {
  Matching(const Setup& setup, const Migration& migration);

  /// For each of the migration's findings.
  std::vector<bool> is_acknowledged;
  /// The entries that the other manual findings would need.
  std::vector<Acknowledgement> missing;
  /// The entries whose finding is gone, although their rule ran on their file.
  std::vector<const Acknowledgement*> stale;
};

/// The entries for some of the migration's findings, as they will be after `rewrites`.
std::vector<Acknowledgement> acknowledgements_of(const Migration& migration,
                                                 const std::vector<std::size_t>& findings,
                                                 const std::vector<Rewrite>& rewrites);

/// Makes the configuration file if there is none, so that it can be rewritten.
void ensure_config_file(const Scope& scope);

}  // namespace migrate::cli
