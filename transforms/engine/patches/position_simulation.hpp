#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "transforms/engine/patches/entry_changes.hpp"
#include "transforms/views/builds/trace.hpp"

namespace migrate {

/// What one step of a patch needs once some fixes are applied.
struct StepOutcome {
  enum class Effect : std::uint8_t {
    Stays,   ///< At `index`.
    Goes,    ///< It concerns only an item that is gone.
    Blocks,  ///< It cannot follow, so the fixes must not be applied.
  };

  const ListStep* step = nullptr;
  Effect effect = Effect::Stays;
  std::size_t index = 0;
  /// The fixes on which this depends.
  Fixes causes;
  /// Those of them that make it block. Empty if all of them do.
  Fixes culprits;
  /// For a `test`: the edits to the item, which its expected value needs too.
  std::vector<const Edit*> mirrored;
};

/// Plays a list's history twice at once, as it is and as it will be. One verdict for each step.
std::vector<StepOutcome> simulate_positions(const ListHistory& history,
                                            const EntryChanges& changes);

}  // namespace migrate
