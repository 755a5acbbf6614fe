#include "transforms/passes/registry.hpp"

#include "transforms/passes/metric/metric_passes.hpp"

namespace migrate {

std::vector<Shape> metric_shapes() {
  return {
      {"rename-metric-label", make_rename_metric_label},
      {"map-metric-value", make_map_metric_value},
      {"report-metric-use", make_report_metric_use},
  };
}

std::optional<Level> level_by_running_release(const Rule& rule, const Selection& selection) {
  if (selection.crosses(rule.product, rule.breaks)) return Level::Manual;
  if (selection.from(rule.product)) return std::nullopt;
  return Level::Note;
}

}  // namespace migrate
