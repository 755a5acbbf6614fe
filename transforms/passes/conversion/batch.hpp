#pragma once

#include <cstddef>
#include <vector>

#include "transforms/core/disjoint_sets.hpp"
#include "transforms/passes/conversion/items.hpp"

namespace migrate {

/// The parts of some files, none of which is linked to a part of another file. A batch can be
/// converted on a thread of its own, and its working memory freed when it is done.
struct Batch {
  /// Positions among all parts, in rising order.
  std::vector<std::size_t> members;
  /// For every part, its place among the members of its batch.
  const std::vector<std::size_t>* places = nullptr;
};

/// Puts every part in a batch, and fills the `places` that they share.
std::vector<Batch> make_batches(const Parts& parts, std::size_t files,
                                std::vector<std::size_t>& places);

/// A value for each member of a batch, found by the part's position.
template <typename Value>
class PerPart {
 public:
  explicit PerPart(const Batch& batch) : places_(batch.places), values_(batch.members.size()) {}

  Value& operator[](std::size_t part) { return values_[(*places_)[part]]; }
  const Value& operator[](std::size_t part) const { return values_[(*places_)[part]]; }

 private:
  const std::vector<std::size_t>* places_;
  std::vector<Value> values_;
};

/// DisjointSets over the members of a batch, by their positions.
class PartSets {
 public:
  explicit PartSets(const Batch& batch) : batch_(&batch), sets_(batch.members.size()) {}

  std::size_t group_of(std::size_t part) { return batch_->members[sets_.group_of(place(part))]; }
  void join(std::size_t a, std::size_t b) { sets_.join(place(a), place(b)); }

 private:
  std::size_t place(std::size_t part) const { return (*batch_->places)[part]; }

  const Batch* batch_;
  DisjointSets sets_;
};

}  // namespace migrate
