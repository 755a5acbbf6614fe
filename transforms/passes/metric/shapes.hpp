#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "transforms/model/pass.hpp"
#include "transforms/passes/metric/queries.hpp"

namespace migrate {

/// The rules of one shape about metrics. All shapes see the same queries.
class MetricShape {
 public:
  MetricShape() = default;
  MetricShape(const MetricShape&) = delete;
  MetricShape& operator=(const MetricShape&) = delete;
  virtual ~MetricShape() = default;

  /// A file that holds one of these is read for its queries.
  virtual void add_words(std::vector<std::string>& words) const = 0;
  virtual void add_mentions(SearchTerms& terms) const = 0;
  virtual void load_dependencies(Index& /*index*/, Queries& /*queries*/) {}
  virtual void run(const Queries& queries, const Index& index, DiagnosticSink& report) const = 0;
};

std::unique_ptr<MetricShape> rename_metric_label(const Rules& rules, const Selection& selection);
std::unique_ptr<MetricShape> map_metric_value(const Rules& rules, const Selection& selection);
std::unique_ptr<MetricShape> report_metric_use(const Rules& rules, const Selection& selection);

/// How to report what is wrong before the rule's release but ordinary after it: as manual when the
/// upgrade is known to cross it, not at all when it is known to be over, and otherwise as a note.
inline std::optional<Level> level_by_running_release(const Rule& rule, const Selection& selection) {
  if (selection.crosses(rule.product, rule.breaks)) return Level::Manual;
  if (selection.from(rule.product)) return std::nullopt;
  return Level::Note;
}

}  // namespace migrate
