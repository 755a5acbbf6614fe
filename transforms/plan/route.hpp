#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "transforms/catalog/rule.hpp"
#include "transforms/views/pins/pins.hpp"
#include "transforms/views/pins/upgrades.hpp"

namespace migrate {

/// One upgrade on the way to the target.
struct Stop {
  /// The target of the stop before, or the start. Empty when the running release is unknown, and
  /// equal to `to` when it is there already.
  std::optional<Version> from;
  Version to;
  /// The release that runs before the stop, and the one to install: the newest known patch of `to`.
  std::optional<Version> running;
  Version install;
  /// What the catalog says about this stop.
  std::vector<std::string_view> remarks;

  bool is_upgrade() const { return from != to; }
};

/// The stops from `from` to `to`. There is always one at least.
std::vector<Stop> find_route(const Upgrades& upgrades, std::optional<Version> from, Version to,
                             const std::vector<Pin>& pins);

/// When a change is merged: before the upgrade, together with the new pins, or after it.
enum class Phase : std::uint8_t { Before, Upgrade, After };

/// One phase of one stop of a route.
struct Slot {
  std::size_t stop = 0;
  Phase phase = Phase::Before;

  friend auto operator<=>(const Slot&, const Slot&) = default;
};

/// When the rule's findings are dealt with. The files then work on the release that they pin both
/// before and after.
Slot slot_of(const Rule& rule, std::span<const Stop> route);

}  // namespace migrate
