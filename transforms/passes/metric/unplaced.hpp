#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include <set>
#include "transforms/model/pass.hpp"
#include "transforms/passes/metric/lineage.hpp"

/// Queries in Jsonnet, Terraform, Go or a `curl` command cannot be followed. What stands near a
/// metric's name decides whether they are reported.
namespace migrate {

/// Whether the text around a metric's name uses the label. A label that is an ordinary word counts
/// only where it stands as a label does.
bool uses_label_near(std::string_view text, Span metric, std::string_view label);

/// Whether `value` stands in a matcher on the label, with one of the metrics nearby.
bool is_matched_value(std::string_view text, Span value, std::string_view label,
                      const MetricSet& metrics);

/// Reports the metrics wherever no parsed query holds them and one of the labels, if any are
/// given, is used nearby.
void mention_with_labels(const Rule& rule, const MetricSet& metrics,
                         const std::vector<std::string>& labels, SearchTerms& terms);

/// The first `$labels.LABEL` of the file that stands beside no query.
std::optional<Location> find_stray_template(const Queries::InFile& file, std::string_view label);

/// A recorded series that carries the label, named outside every parsed query.
struct UnplacedUse {
  const Lineage::Recorded* series;
  Location where;
  bool uses_label;
};

std::vector<UnplacedUse> find_unplaced_uses(const Queries::InFile& file, const Lineage& lineage);

/// The names that are read near each such use of the lineage's metrics or recorded series.
std::set<std::string_view> names_near_unplaced(const Queries::InFile& file, const Lineage& lineage);

}  // namespace migrate
