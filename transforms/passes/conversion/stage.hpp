#pragma once

#include <cstddef>
#include <functional>
#include <vector>

#include "transforms/passes/conversion/batch.hpp"
#include "transforms/passes/conversion/duration_variables.hpp"
#include "transforms/passes/conversion/reference_resolver.hpp"
#include "transforms/passes/fields/step_run.hpp"

namespace migrate {

class PatchSimulation;

/// What one stage would do to an item if nothing that is linked to it were withheld.
struct StageResult {
  const Conversion* conversion = nullptr;
  Fix fix;
  /// Manual findings. They hold the item back, with all that is linked to it.
  std::vector<Diagnostic> problems;
  /// Findings that are always shown, and hold nothing back.
  std::vector<Diagnostic> warnings;

  bool is_idle() const { return fix.edits.empty() && problems.empty(); }
};

/// One stage's view of the items.
struct Stage {
  std::size_t number = 0;
  const ConversionTable* table = nullptr;
  const ReferenceResolver* names = nullptr;
  const ConversionItems* items = nullptr;
  /// What earlier stages did to each item.
  const PerItem<Edits>* done = nullptr;
  /// For each item, those written in it. Only filled after the first stage.
  const PerItem<std::vector<std::size_t>>* inner = nullptr;
  /// For each item, filled for all manifests before any patch is tried.
  const PerItem<StageResult>* attempts = nullptr;
  const DurationVariables* durations = nullptr;
  PatchSimulation* simulation = nullptr;

  StepRun::Settings settings(const Conversion& conversion) const;
  /// The same for an item, where `self` is its own map or a patched form of that.
  StepRun::Settings settings(const Conversion& conversion, std::size_t item,
                             const Node& self) const;

  /// The item as the earlier stages left it.
  Draft draft_before(std::size_t item) const;
  /// The item as this stage would leave it.
  Draft draft_after(std::size_t item) const;
  /// The manifests that an item's links lead to.
  std::vector<std::size_t> targets_of(std::size_t item) const;
  /// A test of whether a patch has targets, and all of them lack a field in the given draft.
  std::function<bool(const FieldPath&)> targets_lack(std::size_t item,
                                                     Draft (Stage::*draft_of)(std::size_t)
                                                         const) const;
};

/// Converts a manifest or a merge patch.
StageResult attempt_object(const Stage& stage, std::size_t position);
/// Gives a reference or selector its new version.
StageResult attempt_version(const Stage& stage, std::size_t position);
/// Points a patch's operations at the moved fields.
StageResult attempt_paths(const Stage& stage, std::size_t position);

}  // namespace migrate
