#pragma once

#include <cstddef>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "transforms/engine/migration.hpp"
#include "transforms/proof/build.hpp"
#include "transforms/proof/comparison.hpp"

namespace migrate::proof {

/// What the proofs of all builds share.
struct Shared {
  Repository* repository;
  const Migration* migration;
  const Runner* runner;
  /// Programs run side by side. Everything else takes turns, since parsed files are not
  /// thread-safe.
  std::mutex turn;
};

/// The proof of one build, which is repeated as changes are withheld.
class BuildProof {
 public:
  BuildProof(Shared& shared, Build build) : shared_(&shared), build_(std::move(build)) {}

  const Build& build() const { return build_; }
  bool has_failed() const { return !fault_.empty(); }

  /// Builds and compares, unless the build's files are as they were the last time.
  void check(const std::vector<Rewrite>& rewrites);
  /// After a failure, finds which of the changes at these positions the build cannot take.
  std::vector<Veto> blame(std::vector<std::size_t> suspects);

 private:
  /// A change's position, and what goes wrong with it.
  using Culprits = std::vector<std::pair<std::size_t, std::string>>;

  Output run(const std::vector<Rewrite>& rewrites) const;
  std::string fault_with(const std::vector<Rewrite>& rewrites, int attempts);
  std::string fault_with(std::span<const std::size_t> more_changes);
  bool original_varies();
  void bisect(std::span<const std::size_t> suspects, const std::string& fault, Culprits& culprits);
  std::string masked(std::string sentence) const;
  void give_up(const std::string& reason);

  Shared* shared_;
  Build build_;
  /// Held only while the build fails, because it holds the whole result.
  std::optional<Comparison> comparison_;
  /// The rewrites of the build's files that `fault_` is about.
  std::vector<Rewrite> checked_;
  std::string fault_;
  /// The suspects that have been cleared.
  std::vector<std::size_t> cleared_;
};

}  // namespace migrate::proof
