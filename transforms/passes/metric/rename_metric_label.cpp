#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

#include "transforms/core/text.hpp"
#include "transforms/passes/metric/label_rename.hpp"
#include "transforms/passes/metric/label_variables.hpp"
#include "transforms/passes/metric/shapes.hpp"
#include "transforms/passes/metric/unplaced.hpp"
#include "transforms/views/index.hpp"
#include "transforms/views/metrics/monitoring.hpp"

namespace migrate {
namespace {

struct LabelRenameRule {
  LabelRenameRule(const Rule& entry, const Params& with)
      : rule(&entry),
        metrics(with),
        change{std::string(with.text("label")), with.text("to"),
               entry.since && *entry.since < entry.breaks},
        is_common(with.flag("common")),
        note(with.text_or("note", "")) {
    if (change.label.empty() || change.successor.empty() || change.label == change.successor) {
      throw CatalogError(with.node(), "label and to must be two different names");
    }
  }

  /// The label as the metric has it, and as Prometheus stores it after a clash.
  std::vector<std::string> labels() const {
    return {change.label, std::string(kExported) + change.label};
  }

  const Rule* rule;
  MetricSet metrics;
  LabelChange change;
  bool is_common;
  std::string_view note;
};

bool mentions_product(std::string_view text, const Rule& rule) {
  return contains(lowercase(text), rule.product);
}

bool is_written(std::string_view label, const Queries& queries) {
  return std::ranges::any_of(queries.files(), [&](const Queries::InFile& file) {
    return contains(file.indexed->source.text(), label);
  });
}

Lineage lineage_of(const Queries& queries, const LabelRenameRule& rename,
                   const std::string& label) {
  LabelChange change = rename.change;
  change.label = label;
  return {queries, rename.metrics, std::move(change), rename.rule->product};
}

/// A common label counts wherever it is set; any other only where the product is scraped.
const Source* find_setter(const Queries& queries, const LabelRenameRule& rename) {
  for (const Queries::InFile& file : queries.files()) {
    const Source& source = file.indexed->source;
    if (!file.indexed->skip_reason.empty() || !contains(source.text(), rename.change.label))
      continue;
    for (const LabelSetter& setter : find_label_setters(source, rename.change.label)) {
      if (rename.is_common || mentions_product(setter.job, *rename.rule)) return &source;
    }
  }
  return nullptr;
}

void note_prefixes(const Queries& queries, const LabelRenameRule& rename, DiagnosticSink& report) {
  for (std::size_t number = 0; number < queries.size(); ++number) {
    for (const promql::Term* selector : queries[number].selectors()) {
      const std::string_view name = selector->name.text;
      if (!rename.metrics.is_prefixed(name)) continue;
      report.note_once(*rename.rule, queries[number].placed->where(name),
                       fmt::format("no component exposes {} under that name; the metric has no "
                                   "prefix unless relabelling adds one",
                                   name));
    }
  }
}

bool reaches_alert(const Queries& queries, const Lineage& lineage) {
  for (std::size_t number = 0; number < queries.size(); ++number) {
    const Queries::Entry& entry = queries[number];
    if ((*entry.site->node)["alert"] && lineage.trace(entry).result.ours) return true;
  }
  return false;
}

/// Routes and relabelling name no metric, so they count only beside a sign of ours.
void report_blind_uses(const Queries& queries, const LabelRenameRule& rename,
                       const Lineage& lineage, Ownership ownership, DiagnosticSink& report) {
  const LabelChange& change = lineage.change();
  const bool is_queried = std::ranges::any_of(
      queries.files(), [&](const Queries::InFile& file) { return lineage.is_shown_in(file); });
  const bool is_common = rename.is_common && change.label == rename.change.label;
  const bool is_likely_own =
      ownership.set_in != nullptr ||
      (is_common && !reaches_alert(queries, lineage) &&
       !reaches_alert(queries, lineage_of(queries, rename, std::string(change.successor))));
  const std::string message = blind_use_message(*rename.rule, change);
  for (const auto& [indexed, found, names] : queries.files()) {
    const std::string_view text = indexed->source.text();
    if (!contains(text, change.label)) continue;
    if (!is_queried && (is_common || !mentions_product(text, *rename.rule))) continue;
    for (const LabelUse& use :
         find_blind_uses(indexed->source, found, change.label, change.successor)) {
      report.at_level(is_likely_own ? Level::Note : Level::Manual, *rename.rule, use.where(),
                      message);
    }
  }
}

/// Renames a label of some metrics in queries, and in whatever reads their results.
class RenameMetricLabel : public MetricShape {
 public:
  explicit RenameMetricLabel(const Rules& rules) {
    for (const Rule* rule : rules) {
      renames_.emplace_back(*rule, Params(*rule->with, {"metrics", "histograms", "prefix", "label",
                                                        "to", "common", "note"}));
    }
  }

  void add_words(std::vector<std::string>& words) const override {
    words.emplace_back("__name__");
    for (const LabelRenameRule& rename : renames_) {
      for (std::string& word : rename.metrics.words()) words.push_back(std::move(word));
      for (std::string& word : monitoring_words(rename.change.label))
        words.push_back(std::move(word));
    }
  }

  void add_mentions(SearchTerms& terms) const override {
    for (const LabelRenameRule& rename : renames_) {
      mention_with_labels(*rename.rule, rename.metrics, rename.labels(), terms);
    }
  }

  /// The users of a recorded series need not name any metric of ours, and may record in their turn.
  void load_dependencies(Index& index, Queries& queries) override {
    const auto load = [&](std::vector<std::string> words) {
      index.load_containing(words);
      queries.read(index, WordSet(std::move(words)));
    };
    if (is_written(kTargetFiles, queries)) load({"targets"});
    std::set<std::string_view> followed;
    while (true) {
      std::vector<std::string> names;
      for (const LabelRenameRule& rename : renames_) {
        for (const std::string& label : rename.labels()) {
          const Lineage lineage = lineage_of(queries, rename, label);
          for (const auto& [name, series] : lineage.carriers()) {
            if (followed.insert(name).second) names.emplace_back(name);
          }
        }
      }
      if (names.empty()) break;
      load(std::move(names));
    }
    std::vector<std::string> variables;
    for (const LabelRenameRule& rename : renames_)
      std::ranges::copy(
          words_of_definitions(queries, lineage_of(queries, rename, rename.change.label)),
          std::back_inserter(variables));
    if (!variables.empty()) index.load_containing(std::move(variables));
  }

  void run(const Queries& queries, const Index& index, DiagnosticSink& report) const override {
    for (const LabelRenameRule& rename : renames_) {
      note_prefixes(queries, rename, report);
      report_variables(*rename.rule, queries, lineage_of(queries, rename, rename.change.label),
                       index, report);
      const Source* setter = find_setter(queries, rename);
      for (const std::string& label : rename.labels()) {
        if (!is_written(label, queries)) continue;
        const Lineage lineage = lineage_of(queries, rename, label);
        const Ownership ownership{rename.is_common,
                                  label == rename.change.label ? setter : nullptr};
        rename_label(*rename.rule, queries, lineage, ownership, rename.note, report);
        report_blind_uses(queries, rename, lineage, ownership, report);
      }
    }
  }

 private:
  std::vector<LabelRenameRule> renames_;
};

}  // namespace

std::unique_ptr<MetricShape> rename_metric_label(const Rules& rules,
                                                 const Selection& /*selection*/) {
  return std::make_unique<RenameMetricLabel>(rules);
}

}  // namespace migrate
