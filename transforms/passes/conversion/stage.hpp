#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include "transforms/passes/conversion/batch.hpp"
#include "transforms/passes/conversion/pointer.hpp"
#include "transforms/passes/conversion/reference_resolver.hpp"

namespace migrate {

/// What one stage would do to a part, before its links have had their say.
struct Attempt {
  const Conversion* conversion = nullptr;
  Proposal proposal;
  /// Manual findings. They hold the part back, with all that is linked to it.
  std::vector<Remark> problems;
  /// Said whatever happens, and holding nothing back.
  std::vector<Remark> asides;

  bool is_idle() const { return proposal.edits.empty() && problems.empty(); }
};

/// One stage's view of the parts.
struct Stage {
  std::size_t number = 0;
  const ConversionTable* table = nullptr;
  const Names* names = nullptr;
  const Parts* parts = nullptr;
  /// What earlier stages did to each part.
  const PerPart<Proposal>* done = nullptr;
  /// For each part, those written in it. Only filled after the first stage.
  const PerPart<std::vector<std::size_t>>* inner = nullptr;
  /// For each part, filled for all manifests before any patch is tried.
  const PerPart<Attempt>* attempts = nullptr;

  /// The part as the earlier stages left it.
  Draft draft_before(std::size_t part) const;
  /// The part as this stage would leave it.
  Draft draft_after(std::size_t part) const;
  /// The manifests that a part's links lead to.
  std::vector<std::size_t> targets_of(std::size_t part) const;
};

/// Converts a manifest or a merge patch.
Attempt attempt_object(const Stage& stage, std::size_t position);
/// Gives a reference or selector its new version.
Attempt attempt_version(const Stage& stage, std::size_t position);
/// Points an aim's paths at the moved fields.
Attempt attempt_aim(const Stage& stage, std::size_t position);

}  // namespace migrate
