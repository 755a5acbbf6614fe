#pragma once

#include <cstddef>
#include <functional>
#include <vector>

#include "transforms/passes/conversion/stage.hpp"

namespace migrate {

/// What the batches of one run share.
struct Conversions {
  const ConversionTable& table;
  Unsafe unsafe;
  /// What else an edit of an object can cost, or "".
  std::function<std::string_view(const ConversionItem&)> risk_of;
  ConversionItems items;
  ReferenceResolver names{items};
};

/// Takes a batch through the stages, holding back whatever is linked to an item that cannot go.
class Converter {
 public:
  Converter(Conversions& shared, const Batch& batch);

  /// One fix for each set of linked items, over all stages.
  void run(DiagnosticSink& report) &&;

 private:
  /// What one stage knows of a set of linked items.
  struct GroupStatus {
    /// An item that holds the set back.
    std::size_t culprit = npos;
    /// The engine may withhold it, for its risk or for a file that cannot be written.
    bool is_doubtful = false;
    /// A manifest that converts, which stands for the set in a change.
    std::size_t manifest = npos;
  };

  void attempt_all(const Stage& stage);
  StageResult attempt(const Stage& stage, std::size_t position) const;
  void drop_dissolved_references(const Stage& stage);
  ItemSets join_links() const;
  PerItem<GroupStatus> judge(ItemSets& sets);
  bool is_held_by_holder(std::size_t position, ItemSets& sets,
                         const PerItem<GroupStatus>& statuses) const;
  void settle(ItemSets& sets, const PerItem<GroupStatus>& statuses, DiagnosticSink& report);
  void accept(std::size_t position, std::size_t with);
  void propose(DiagnosticSink& report);

  const Conversions& shared_;
  const Batch& batch_;
  ConversionItems& items_;
  PerItem<StageResult> attempts_;
  PerItem<Fix> done_;
  PerItem<std::vector<std::size_t>> inner_;
  ItemSets changes_;
};

}  // namespace migrate
