#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "transforms/catalog/selection.hpp"
#include "transforms/core/interned.hpp"
#include "transforms/core/repository.hpp"
#include "transforms/core/version_range.hpp"
#include "transforms/model/diagnostics.hpp"
#include "transforms/plan/route.hpp"

namespace migrate {

/// A line of a file as it is now, before any stop.
struct Place {
  Interned path;
  std::size_t line = 1;

  friend auto operator<=>(const Place&, const Place&) = default;
};

struct PlannedPin {
  std::string what;
  std::string text;
  Place place;
  /// The releases that it allows, where it names any.
  std::optional<VersionRange> range;
  /// What `--pins` says when it cannot raise this pin.
  Interned obstacle;

  /// Whether it allows only minor releases after that of `release`.
  bool is_ahead_of(Version release) const;
  /// Whether it allows only releases before `release`.
  bool is_behind(Version release) const;
  bool disagrees_with(const std::optional<Version>& running) const;
};

/// What one rule has to say.
struct Task {
  struct Item {
    Place place;
    Interned message;
  };

  const Rule* rule = nullptr;
  std::vector<Item> items;
};
using Tasks = std::vector<Task>;

struct ProductPlan {
  const Product* product = nullptr;
  Upgrades upgrades;
  /// Given, or else the oldest that a pin allows.
  std::optional<Version> from;
  bool is_from_given = false;
  Version to;
  std::vector<Stop> stops;
  std::vector<PlannedPin> pins;
  /// The rule that raises the pins, if it is selected.
  const Rule* pins_rule = nullptr;
  std::map<std::pair<Slot, Level>, Tasks> all_tasks;

  /// The findings of one level that are dealt with in a slot. Those about pins are in `pins`.
  const Tasks& tasks(Slot slot, Level level) const;
  /// Whether `--pins` has something to raise at the stop.
  bool raises_pins_at(const Stop& stop) const;
};

struct Plan {
  /// The whole upgrade, with `--pins` and with each product's start as its `--from`. That start
  /// holds for every step, because it is the release that the files were written for.
  Selection selection;
  /// Each product that the repository shows or that has a running release.
  std::vector<ProductPlan> products;
};

/// Migrates the repository once, and shares the findings out among the stops.
Plan make_plan(const Selection& selection, Repository& repository);

}  // namespace migrate
