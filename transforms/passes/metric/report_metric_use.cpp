#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "transforms/core/text.hpp"
#include "transforms/passes/metric/label_rename.hpp"
#include "transforms/passes/metric/shapes.hpp"
#include "transforms/passes/metric/unplaced.hpp"

namespace migrate {
namespace {

struct MetricUseRule {
  MetricUseRule(const Rule& entry, const Params& with)
      : rule(&entry), metrics(with), common(with.texts("common")), level(read_level(with)) {
    for (const std::string_view label : with.texts("labels")) labels.emplace_back(label);
    for (const std::string_view label : common) labels.push_back(std::string(kExported) += label);
    if (labels.empty()) {
      message = with.text("message");
    } else if (with.has("message") || level == Level::Note) {
      throw CatalogError(with.node(), "message and level apply only without labels");
    }
  }

  const Rule* rule;
  MetricSet metrics;
  /// Lost labels. Those that a scraper may add as well are apart, in `common`.
  std::vector<std::string> labels;
  std::vector<std::string_view> common;
  Level level;
  std::string_view message;
};

std::optional<Location> first_use(const std::vector<LabelReader>& readers, std::string_view label) {
  for (const LabelReader& reader : readers) {
    const std::vector<LabelUse> uses = find_uses(reader, label);
    if (!uses.empty()) return uses.front().where();
  }
  return std::nullopt;
}

/// The first place where the site's queries or their readers use our label.
std::optional<Location> first_use(const Queries::Entry& first, const Lineage& lineage) {
  const std::string& label = lineage.change().label;
  bool flows = false;
  for (const PlacedQuery& placed : first.site->queries) {
    const Trace trace = lineage.trace({first.file, first.site, &placed});
    if (!trace.uses.empty()) return placed.where(trace.uses.front());
    const auto doubt = std::ranges::find(trace.doubts, false, &Trace::Doubt::latent);
    if (doubt != trace.doubts.end()) return placed.where(doubt->at);
    if (!trace.result.ours) continue;
    if (const std::optional<Location> where = first_use(placed.readers, label)) return where;
    flows = true;
  }
  return flows ? first_use(first.site->readers, label) : std::nullopt;
}

/// Reports queries that use a metric, or labels that it has lost.
class ReportMetricUse : public MetricShape {
 public:
  ReportMetricUse(const Rules& rules, const Selection& selection) : selection_(&selection) {
    for (const Rule* rule : rules) {
      rules_.emplace_back(*rule, Params(*rule->with, {"metrics", "histograms", "prefix", "labels",
                                                      "common", "level", "message"}));
    }
  }

  void add_words(std::vector<std::string>& words) const override {
    for (const MetricUseRule& rule : rules_) {
      for (std::string& word : rule.metrics.words()) words.push_back(std::move(word));
    }
  }

  void add_mentions(SearchTerms& terms) const override {
    for (const MetricUseRule& rule : rules_) {
      if (rule.level != Level::Note)
        mention_with_labels(*rule.rule, rule.metrics, rule.labels, terms);
    }
  }

  void run(const Queries& queries, const Index& /*index*/, DiagnosticSink& report) const override {
    for (const MetricUseRule& rule : rules_) {
      if (rule.labels.empty()) report_metrics(rule, queries, report);
      for (const std::string& label : rule.labels) {
        report_label(rule, label, Level::Manual, queries, report);
      }
      const std::optional<Level> level = level_by_running_release(*rule.rule, *selection_);
      for (const std::string_view label : rule.common) {
        if (level) report_label(rule, label, *level, queries, report);
      }
    }
  }

 private:
  static void report_metrics(const MetricUseRule& rule, const Queries& queries,
                             DiagnosticSink& report) {
    for (std::size_t number = 0; number < queries.size(); ++number) {
      const std::vector<const promql::Term*> selectors = queries[number].selectors();
      const auto found = std::ranges::find_if(selectors, [&](const promql::Term* selector) {
        if (selector->names_metric()) return rule.metrics.includes(selector->name.text);
        const promql::Pattern pattern = name_pattern(*selector);
        return pattern.has_fixed_start() && rule.metrics.may_match(pattern);
      });
      if (found == selectors.end()) continue;
      report.at_level(rule.level, *rule.rule, queries[number].placed->where((*found)->name.text),
                      rule.message);
    }
  }

  static void report_label(const MetricUseRule& rule, std::string_view label, Level level,
                           const Queries& queries, DiagnosticSink& report) {
    const Lineage lineage(queries, rule.metrics, {std::string(label)}, rule.rule->product);
    const std::string message =
        fmt::format("the metric has no label {} from {}{}", label, rule.rule->breaks.text(),
                    has(rule.common, label) ? ", unless the scraper adds one" : "");
    for (std::size_t number = 0; number < queries.size(); ++number) {
      if (!queries[number].is_first_of_site()) continue;
      if (const std::optional<Location> where = first_use(queries[number], lineage)) {
        report.at_level(level, *rule.rule, *where, message);
      }
    }
  }

  const Selection* selection_;
  std::vector<MetricUseRule> rules_;
};

}  // namespace

std::unique_ptr<MetricShape> report_metric_use(const Rules& rules, const Selection& selection) {
  return std::make_unique<ReportMetricUse>(rules, selection);
}

}  // namespace migrate
