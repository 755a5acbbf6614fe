#pragma once

#include <cstddef>
#include <vector>

#include "transforms/core/disjoint_sets.hpp"
#include "transforms/passes/conversion/items.hpp"

namespace migrate {

/// The items of some files, none of which is linked to an item of another file. A batch can be
/// converted on a thread of its own, and its working memory freed when it is done.
struct Batch {
  /// Positions among all items, in rising order.
  std::vector<std::size_t> members;
  /// For every item, its place among the members of its batch.
  const std::vector<std::size_t>* places = nullptr;
};

/// Puts every item in a batch, and fills the `places` that they share.
std::vector<Batch> make_batches(const ConversionItems& items, std::size_t files,
                                std::vector<std::size_t>& places);

/// A value for each member of a batch, found by the item's position.
template <typename Value>
class PerItem {
 public:
  explicit PerItem(const Batch& batch) : places_(batch.places), values_(batch.members.size()) {}

  Value& operator[](std::size_t item) { return values_[(*places_)[item]]; }
  const Value& operator[](std::size_t item) const { return values_[(*places_)[item]]; }

 private:
  const std::vector<std::size_t>* places_;
  std::vector<Value> values_;
};

/// DisjointSets over the members of a batch, by their positions.
class ItemSets {
 public:
  explicit ItemSets(const Batch& batch) : batch_(&batch), sets_(batch.members.size()) {}

  std::size_t group_of(std::size_t item) { return batch_->members[sets_.group_of(place(item))]; }
  void join(std::size_t a, std::size_t b) { sets_.join(place(a), place(b)); }

 private:
  std::size_t place(std::size_t item) const { return (*batch_->places)[item]; }

  const Batch* batch_;
  DisjointSets sets_;
};

}  // namespace migrate
