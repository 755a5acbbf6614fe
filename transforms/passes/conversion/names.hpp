#pragma once

#include <cstddef>
#include <span>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "transforms/passes/conversion/parts.hpp"

namespace migrate {

/// Finds the manifests that references name. Repositories reuse names, above all in templates, so
/// the nearest count: those in the same file, or else in the closest folder that has any.
class Names {
 public:
  /// Links each reference and selector in `parts` that has no links yet. Adds Set parts.
  explicit Names(PartList& parts);

  /// What steps may compare an object with: `self`, its `cluster`, or the spec of its `machine`.
  std::vector<const Node*> relatives(std::size_t part, std::string_view name) const;

 private:
  /// Skipped files, such as fixtures, refer only to one another. A selector's name is "".
  struct Key {
    Interned kind;
    Interned name;
    bool is_skipped;

    friend bool operator==(const Key&, const Key&) = default;
  };
  struct KeyHash {
    std::size_t operator()(const Key& key) const;
  };

  std::span<const std::size_t> nearest(Interned kind, Interned name, const Contents& from) const;
  void link_references();
  std::vector<const Node*> clusters_of(const Part& referrer) const;

  PartList& parts_;
  /// In path order.
  std::unordered_map<Key, std::vector<std::size_t>, KeyHash> manifests_;
  /// For each manifest, the references that name it alone.
  std::vector<std::vector<std::size_t>> referrers_;
};

}  // namespace migrate
