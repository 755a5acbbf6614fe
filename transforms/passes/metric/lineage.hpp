#pragma once

#include <map>
#include <string_view>
#include <unordered_set>
#include <vector>

#include "transforms/passes/metric/label_flow.hpp"
#include "transforms/passes/metric/metric_set.hpp"
#include "transforms/passes/metric/queries.hpp"

namespace migrate {

/// Which series carry one label of some metrics: those metrics, and whatever recording rules make
/// of them, through any number of steps.
class Lineage {
 public:
  struct Recorded {
    Origin origin;
    /// The numbers of the queries that record it.
    std::vector<std::size_t> rules;
  };

  Lineage(const Queries& queries, const MetricSet& metrics, LabelChange change,
          std::string_view product);

  const LabelChange& change() const { return change_; }
  /// The recorded series that may carry our label, by name.
  const std::map<std::string_view, Recorded>& carriers() const { return recorded_; }
  /// Those that a selector can select.
  std::vector<const Recorded*> carriers_in(const promql::Term& selector) const;

  Origin origin_of(const Queries::Entry& entry, const promql::Term& selector) const;
  /// Of a query that was not parsed, this tells only where its result may come from.
  Trace trace(const Queries::Entry& entry) const;
  /// Whether the name is that of one of the metrics or of a carrier.
  bool carries(std::string_view name) const {
    return metrics_->includes(name) || recorded_.contains(name);
  }
  /// Whether the file names one of the metrics.
  bool is_shown_in(const Queries::InFile& file) const { return showing_.contains(&file); }

 private:
  void follow_recording_rules(const Queries& queries);

  const MetricSet* metrics_;
  LabelChange change_;
  std::string_view product_;
  std::unordered_set<const Queries::InFile*> showing_;
  std::map<std::string_view, Recorded> recorded_;
};

}  // namespace migrate
