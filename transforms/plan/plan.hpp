#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "transforms/catalog/selection.hpp"
#include "transforms/core/interned.hpp"
#include "transforms/core/repository.hpp"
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
  /// It does not allow the minor release that the upgrade starts from.
  bool disagrees = false;
};

/// What one rule has to say at one stop.
struct Task {
  struct Item {
    Place place;
    Interned message;
  };

  const Rule* rule = nullptr;
  std::vector<Item> items;
};
using Tasks = std::vector<Task>;

struct Stop : Hop {
  /// Fixes whose new form already works on the release that is running.
  Tasks before;
  /// Fixes whose new form needs the new release.
  Tasks after;
  Tasks person;
  Tasks notes;

  /// Whether the old form of a fix that has to wait stops working at this very stop.
  bool must_follow_at_once() const;
};

struct ProductPlan {
  const Product* product = nullptr;
  /// Given, or else the oldest that a pin allows.
  std::optional<Version> from;
  bool is_from_given = false;
  Version to;
  std::vector<PlannedPin> pins;
  std::vector<Stop> stops;

  /// The `--from` of every stop. It stays the release that the files were written for, because some
  /// fixes are right only for a file that has been running on a later one.
  std::optional<Version> start() const { return stops.front().from; }
};

/// A plan for each product that the repository shows or that has a running release.
///
/// It comes from running the stops in memory. So a `rewrite` from the start to a stop with the
/// rules of `before`, and then one with those of `after`, makes exactly the changes that are
/// listed.
std::vector<ProductPlan> make_plan(const Selection& selection, Repository& repository);

}  // namespace migrate
