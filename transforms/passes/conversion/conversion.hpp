#pragma once

#include <mutex>
#include <optional>
#include <vector>

#include "transforms/passes/conversion/duration_variables.hpp"
#include "transforms/passes/conversion/items.hpp"
#include "transforms/passes/conversion/table.hpp"
#include "transforms/passes/conversion/version_variables.hpp"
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
  std::optional<VersionVariables> versions_;
  /// Filled by the visits, while each file's nodes are in the processor's cache.
  mutable std::vector<std::vector<ConversionItem>> items_by_file_;
  mutable std::mutex mutex_;
  DurationVariables durations_;
};

}  // namespace migrate
