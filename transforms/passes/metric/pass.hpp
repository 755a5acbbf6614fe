#pragma once

#include <memory>
#include <string>
#include <vector>

#include "transforms/passes/metric/shapes.hpp"

namespace migrate {

/// The shapes `rename-metric-label`, `map-metric-value` and `report-metric-use`.
class MetricPass : public Pass {
 public:
  MetricPass(const Rules& rules, const Selection& selection);

  void add_search_terms(SearchTerms& terms) const override;
  void load_dependencies(Index& index) override;
  void finish(const Index& index, DiagnosticSink& report) override;

 private:
  std::vector<std::unique_ptr<MetricShape>> shapes_;
  std::vector<std::string> words_;
  Queries queries_;
};

}  // namespace migrate
