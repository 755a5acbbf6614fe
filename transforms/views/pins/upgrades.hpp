#pragma once

#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

#include "transforms/catalog/catalog.hpp"
#include "transforms/core/version_range.hpp"

namespace migrate {

/// One product's entry in the catalog's table `upgrades`.
struct Upgrades {
  /// Something to know at a stop. Every condition that is given must hold.
  struct Remark {
    /// The stop passes this release.
    std::optional<Version> release;
    /// The stop starts at one of these releases.
    std::vector<VersionRange> from;
    /// The repository pins one of these things.
    std::vector<std::string_view> if_pinned;
    /// No upgrade may go past the minor release from a patch older than `release`.
    bool is_required = false;
    std::string_view text;
  };

  /// Empty for a product without an entry. Throws CatalogError.
  Upgrades(const Catalog& catalog, std::string_view product);

  /// The release to install for a target: the target itself if it names a patch, else the newest
  /// known patch. Empty when none is known.
  std::optional<Version> newest_patch(Version target) const;

  std::size_t minors_per_stop = 1;
  /// The newest known patch of every minor release, oldest first.
  std::vector<Version> releases;
  /// The parts of an installation, in the order in which they are upgraded.
  std::vector<std::string_view> order;
  /// How to tell that an upgrade has succeeded.
  std::string_view check;
  std::vector<Remark> remarks;
};

}  // namespace migrate
