#pragma once

#include <cstddef>
#include <span>
#include <string_view>
#include <tuple>
#include <vector>

#include "transforms/passes/conversion/items.hpp"

namespace migrate {

/// Finds the manifests that references name. Repositories reuse names, above all in templates, so
/// the nearest count: those in the same file, or else in the closest folder that has any.
class ReferenceResolver {
 public:
  /// Links each reference and selector in `items` that has no links yet. Adds Set items.
  ReferenceResolver(ConversionItems& items, const ReferenceTable& table);

  /// What steps may compare an object with, where `self` is the object or a patched form of it.
  std::vector<const Node*> relatives(std::size_t item, const Node& self,
                                     std::string_view name) const;

 private:
  /// Skipped files, such as fixtures, refer only to one another. A selector's name is "".
  struct Key {
    Interned kind;
    Interned name;
    bool is_skipped;

    /// Any order will do that keeps equal keys together.
    auto rank() const { return std::tuple(kind.id(), name.id(), is_skipped); }
  };

  std::span<const std::size_t> nearest(Interned kind, Interned name, const IndexedFile& from) const;
  void link_references();

  ConversionItems& items_;
  const ReferenceTable& table_;
  /// By rank.
  std::vector<Key> keys_;
  /// The manifest for each of `keys_`; those with the same key in path order.
  std::vector<std::size_t> manifests_;
  /// For each manifest, the references that name it alone.
  std::vector<std::vector<std::size_t>> referrers_;
};

}  // namespace migrate
