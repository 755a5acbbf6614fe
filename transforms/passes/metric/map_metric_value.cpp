#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

#include "transforms/core/text.hpp"
#include "transforms/passes/metric/linked_fixes.hpp"
#include "transforms/passes/metric/shapes.hpp"
#include "transforms/passes/metric/unplaced.hpp"
#include "transforms/passes/metric/value_matcher.hpp"

namespace migrate {
namespace {

struct ValueRule {
  struct Series {
    MetricSet metrics;
    std::string_view label;
  };

  ValueRule(const Rule& entry, const Params& with)
      : rule(&entry), operators(with.texts("rewrite")) {
    for (const Node& item : with.list("series")) {
      const Params one(item, {"metrics", "histograms", "prefix", "labels"});
      for (const std::string_view label : one.texts("labels"))
        series.push_back({MetricSet(one), label});
    }
    const std::vector<std::string_view> common = with.texts("common");
    for (const Node& item : with.map("values")) {
      const std::string_view successor = item.is_null() ? "" : item.text();
      if (!item.is_scalar() || (successor.empty() && !operators.empty())) {
        throw CatalogError(item, "expected the new value");
      }
      values.push_back({item.key(), successor, has(common, item.key())});
    }
    if (series.empty() || values.empty())
      throw CatalogError(with.node(), "expected series and values");
    for (const std::string_view op : operators) {
      if (one_of(op, {"=", "!=", "=~", "!~"})) continue;
      throw CatalogError(with.required("rewrite"), unknown_name("operator", op, {}));
    }
  }

  /// Some releases expose every sample under both values.
  bool overlaps() const { return rule->since && *rule->since < rule->breaks; }

  const Rule* rule;
  std::vector<std::string_view> operators;
  std::vector<Series> series;
  std::vector<ValueChange> values;
};

/// Applies one rule to one label.
class ValueMapper {
 public:
  ValueMapper(const ValueRule& rule, const ValueRule::Series& series, const Queries& queries,
              const Selection& selection)
      : rule_(&rule),
        label_(series.label),
        queries_(&queries),
        selection_(&selection),
        lineage_(queries, series.metrics, {std::string(series.label)}, rule.rule->product),
        fixes_(*rule.rule, queries) {}

  void run(DiagnosticSink& report) {
    for (std::size_t number = 0; number < queries_->size(); ++number) {
      for (const promql::Term* selector : (*queries_)[number].selectors()) {
        for (const promql::Matcher& matcher : selector->matchers) {
          if (matcher.label == label_) visit(number, *selector, matcher);
        }
      }
      if (rule_->overlaps()) report_double_counts((*queries_)[number], report);
    }
    fixes_.link_recording_rules(lineage_);
    fixes_.publish(report);
  }

 private:
  void visit(std::size_t number, const promql::Term& selector, const promql::Matcher& matcher) {
    const Queries::Entry& entry = (*queries_)[number];
    const Origin origin = lineage_.origin_of(entry, selector);
    if (!origin.concerns_us()) return;
    if (matcher.value.templated && with_variable_.insert(entry.file).second) check_choices(number);
    for (const ValueChange& change : rule_->values) {
      const ValueMatch match = match_value(matcher, change);
      if (match.kind == ValueMatch::Kind::None) continue;
      if (change.is_common && !is_about_product(entry, selector)) continue;
      const Location where = entry.placed->where(match.part);
      const bool is_plain =
          match.kind != ValueMatch::Kind::Pattern && !origin.unknown && !origin.foreign;
      if (is_plain && has(rule_->operators, matcher.op)) {
        fixes_.fix(number, where, describe(change))
            .splice(*entry.placed->node, entry.placed->span(match.part),
                    match.kind == ValueMatch::Kind::Literal ? change.successor : "");
      } else if (match.kind != ValueMatch::Kind::Redundant || rule_->overlaps()) {
        fixes_.doubt(number, {where, describe(change) + caveat(matcher)});
      }
    }
  }

  std::string describe(const ValueChange& change) const {
    if (change.successor.empty()) return fmt::format("{} is no longer {}", label_, change.value);
    return fmt::format("the value {} of {} becomes {}", change.value, label_, change.successor);
  }

  std::string caveat(const promql::Matcher& matcher) const {
    if (rule_->operators.empty()) return "";
    if (matcher.is_negative() && rule_->overlaps()) {
      return ", and excluding that instead would drop the real series, not their copies";
    }
    return ", and this matcher cannot be rewritten safely";
  }

  bool is_about_product(const Queries::Entry& entry, const promql::Term& selector) {
    const Rule& rule = *rule_->rule;
    const JobFilter filter = job_filter_of(selector, rule.product);
    if (filter != JobFilter::Anyone) return filter == JobFilter::Product;
    if (selection_->from(rule.product)) return selection_->crosses(rule.product, rule.breaks);
    const auto [known, is_new] = names_product_.emplace(entry.file, false);
    if (is_new)
      known->second = contains(lowercase(entry.file->indexed->source.text()), rule.product);
    return known->second;
  }

  void check_choices(std::size_t number) {
    for (const Node* choices : (*queries_)[number].file->found.choices) {
      for (const ValueChange& change : rule_->values) {
        if (change.is_common) continue;
        for (const Span value : find_name(choices->text(), change.value)) {
          fixes_.doubt(number,
                       {locate(*choices, value), describe(change) + ", and a variable offers it"});
        }
      }
    }
  }

  void report_double_counts(const Queries::Entry& entry, DiagnosticSink& report) const {
    const std::optional<Level> level = level_by_running_release(*rule_->rule, *selection_);
    const std::optional<Version> from = selection_->from(rule_->rule->product);
    if (!level || !entry.placed->query || (from && from < rule_->rule->since)) return;
    const auto is_doubled = [&](const promql::Term& term) { return selects_twice(entry, term); };
    const promql::Term* selector = find_summed(*entry.placed->query, label_, is_doubled);
    if (selector == nullptr) return;
    report.diagnostics.push_back(
        {rule_->rule, *level, entry.placed->where(selector->name.text),
         fmt::format("this sum counts samples twice, under the old and the new value of {}; from "
                     "{} it counts them once, so check its thresholds",
                     label_, rule_->rule->breaks.text())});
  }

  bool selects_twice(const Queries::Entry& entry, const promql::Term& term) const {
    return term.kind == promql::Term::Kind::Selector && lineage_.origin_of(entry, term).ours &&
           std::ranges::any_of(rule_->values, [&](const ValueChange& change) {
             return admits(term, label_, change.value) && admits(term, label_, change.successor);
           });
  }

  const ValueRule* rule_;
  std::string_view label_;
  const Queries* queries_;
  const Selection* selection_;
  Lineage lineage_;
  LinkedFixes fixes_;
  std::set<const Queries::InFile*> with_variable_;
  std::map<const Queries::InFile*, bool> names_product_;
};

/// Replaces or reports label values that some metrics no longer have.
class MapMetricValue : public MetricShape {
 public:
  MapMetricValue(const Rules& rules, const Selection& selection) : selection_(&selection) {
    for (const Rule* rule : rules) {
      rules_.emplace_back(*rule, Params(*rule->with, {"series", "values", "common", "rewrite"}));
    }
  }

  /// The values find the users of recorded series without reading the repository again.
  void add_words(std::vector<std::string>& words) const override {
    for (const ValueRule& rule : rules_) {
      for (const ValueRule::Series& series : rule.series) {
        for (std::string& word : series.metrics.words()) words.push_back(std::move(word));
      }
      for (const ValueChange& change : rule.values) {
        if (!change.is_common) words.emplace_back(change.value);
      }
    }
  }

  void add_mentions(SearchTerms& terms) const override {
    for (const ValueRule& rule : rules_) {
      for (const ValueChange& change : rule.values) {
        if (change.is_common) continue;
        terms.mentions.push_back(
            {rule.rule, std::string(change.value),
             [&rule, &change](std::string_view text, Span match) {
               return match.of(text) == change.value &&
                      std::ranges::any_of(rule.series, [&](const ValueRule::Series& series) {
                        return is_matched_value(text, match, series.label, series.metrics);
                      });
             }});
      }
    }
  }

  void run(const Queries& queries, const Index& /*index*/, DiagnosticSink& report) const override {
    for (const ValueRule& rule : rules_) {
      for (const ValueRule::Series& series : rule.series) {
        ValueMapper(rule, series, queries, *selection_).run(report);
      }
    }
  }

 private:
  const Selection* selection_;
  std::vector<ValueRule> rules_;
};

}  // namespace

std::unique_ptr<MetricShape> map_metric_value(const Rules& rules, const Selection& selection) {
  return std::make_unique<MapMetricValue>(rules, selection);
}

}  // namespace migrate
