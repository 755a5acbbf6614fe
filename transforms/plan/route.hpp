#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "transforms/catalog/catalog.hpp"
#include "transforms/views/pins/pins.hpp"

namespace migrate {

/// One upgrade on the way to the target.
struct Hop {
  /// Empty when the running release is unknown. Equal to `to` when it is there already.
  std::optional<Version> from;
  Version to;
  /// The release to install: the newest known patch of `to`.
  Version install;
  /// What the catalog says about this stop.
  std::vector<std::string_view> remarks;

  bool is_upgrade() const { return from != to; }
};

/// The stops from `from` to `to`, as the catalog's table `upgrades` allows them. There is always
/// one at least.
std::vector<Hop> find_route(const Catalog& catalog, std::string_view product,
                            std::optional<Version> from, Version to, const std::vector<Pin>& pins);

}  // namespace migrate
