#pragma once

#include <cstddef>
#include <vector>

#include "transforms/passes/conversion/stage.hpp"

namespace migrate {

/// What the batches of one run share.
struct Conversions {
  const ConversionTable& table;

  const DurationVariables& durations;
  ConversionItems items;
  ReferenceResolver names{items, table.references()};
};

class StageFixes;

/// Takes a batch through the stages, and tells the engine how the fixes depend on one another.
class Converter {
 public:
  Converter(Conversions& shared, const Batch& batch);

  /// One fix for each item and stage.
  void run(DiagnosticSink& report) &&;

 private:
  void attempt_all(const Stage& stage);
  StageResult attempt(const Stage& stage, std::size_t position) const;
  void drop_dissolved_references(const Stage& stage);
  ItemSets join_links() const;
  void submit(const Stage& stage, DiagnosticSink& report);
  void drop_emptied_class_patches(const std::vector<std::size_t>& converted,
                                  DiagnosticSink& report);
  void block(std::size_t position, StageFixes& fixes);
  void chain(std::size_t position, Fix& fix);
  void link_fix(std::size_t position, StageFixes& fixes);
  Fix* fix_of_holder(std::size_t position, StageFixes& fixes) const;

  const Conversions& shared_;
  const Batch& batch_;
  ConversionItems& items_;
  PerItem<StageResult> attempts_;
  PerItem<Edits> done_;
  PerItem<std::vector<std::size_t>> inner_;
  /// Each item's fix in the last stage that had one.
  PerItem<Fix*> latest_;
};

}  // namespace migrate
