#pragma once

#include "transforms/passes/conversion/duration_variables.hpp"
#include "transforms/passes/conversion/table.hpp"
#include "transforms/views/templates/charts.hpp"

namespace migrate {

/// The shape `conversion`: moves kinds to a new API version, with their fields and with all that
/// refers to them.
class ConversionPass : public Pass {
 public:
  ConversionPass(const Rules& rules, const Selection& selection);

  void add_search_terms(SearchTerms& terms) const override;
  void load_dependencies(Index& index) override;
  void visit(const IndexedFile& file, const Index& index, DiagnosticSink& report) const override;
  void finish(const Index& index, DiagnosticSink& report) override;

 private:
  ConversionTable table_;

  Charts charts_;
  DurationVariables durations_;
};

}  // namespace migrate
