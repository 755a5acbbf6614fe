#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "transforms/engine/patches/list_changes.hpp"
#include "transforms/views/commands/patch_trace.hpp"

namespace migrate::flags {

/// What one step of a patch needs once some proposals are applied.
struct StepVerdict {
  enum class Fate : std::uint8_t {
    Stays,   ///< At `index`.
    Goes,    ///< It concerns only an item that is gone.
    Blocks,  ///< It cannot follow, so the proposals must not be applied.
  };

  const ListStep* step = nullptr;
  Fate fate = Fate::Stays;
  std::size_t index = 0;
  /// The proposals on which this depends.
  Causes causes;
  /// For a `test`: the edits to the item, which its expected value needs too.
  std::vector<const Edit*> mirrored;
};

/// Plays a list's history twice at once, as it is and as it will be. One verdict for each step.
std::vector<StepVerdict> replay(const ListHistory& history, const ListChanges& changes);

}  // namespace migrate::flags
