#pragma once

#include <optional>
#include <vector>

#include "transforms/passes/conversion/patch_simulation.hpp"
#include "transforms/passes/conversion/stage.hpp"

namespace migrate {

/// Lists replace one another where maps merged, so a patch that several kustomizations share may
/// not suit them all any more. Those that it does not suit get a small patch of their own beside
/// it.
class BuildPatches {
 public:
  BuildPatches(const Stage& stage, const PatchSimulation::Result& simulated,
               const Conversion& conversion);

  /// The merge patch nearest to `patch` that suits most builds. The others get one after it.
  std::optional<Json> share_merge_patch(const Json& patch);

  /// What becomes of an operation that no one list of operations can replace.
  enum class Fate : std::uint8_t {
    Unsolved,
    Stays,  ///< Where its parent is missing, an operation before the shared patch adds that.
    Moves,  ///< Each build gets its own form of it, before the shared patch.
  };
  Fate share_operation(const Json& operation, const Transitions& transitions);

  /// Whether every build is right with its own operations and then the `shared` ones.
  bool are_right_before(const Json& shared) const;

  /// Adds the entries to the kustomizations. `header` is that of a merge patch, or null.
  void write(const Json& header, std::size_t item, Fix& fix) const;

 private:
  struct Build {
    /// The shared patch's entry in the kustomization.
    const Node* entry;
    Json own;
  };

  const Stage& stage_;
  const Transitions& whole_;
  const Conversion& conversion_;
  /// Empty where no entry can be added.
  std::vector<Build> builds_;
};

}  // namespace migrate
