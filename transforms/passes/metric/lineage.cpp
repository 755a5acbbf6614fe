#include "transforms/passes/metric/lineage.hpp"

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "transforms/core/text.hpp"

namespace migrate {

Lineage::Lineage(const Queries& queries, const MetricSet& metrics, LabelChange change,
                 std::string_view product)
    : metrics_(&metrics), change_(std::move(change)), product_(product) {
  for (const Queries::InFile& file : queries.files()) {
    if (std::ranges::any_of(file.names, [&](auto name) { return metrics.includes(name); }))
      showing_.insert(&file);
  }
  if (!showing_.empty()) follow_recording_rules(queries);
}

/// Origins only grow, so a rule is looked at a few times at most, even in a cycle.
void Lineage::follow_recording_rules(const Queries& queries) {
  std::vector<std::size_t> rules;
  std::unordered_map<std::string_view, std::vector<std::size_t>> rules_reading;
  for (std::size_t number = 0; number < queries.size(); ++number) {
    const std::string_view name = queries[number].site->record().text();
    if (name.empty()) continue;
    recorded_[name].rules.push_back(number);
    rules.push_back(number);
    for (const promql::Term* selector : queries[number].selectors()) {
      rules_reading[selector->name.text].push_back(number);
    }
  }

  // A series looks foreign to a join until it is known to be ours, so that is worked out first.
  for (const bool only_ours : {true, false}) {
    std::vector<std::size_t> pending = rules;
    while (!pending.empty()) {
      const Queries::Entry& rule = queries[pending.back()];
      pending.pop_back();
      const std::string_view name = rule.site->record().text();
      Origin added = trace(rule).result;
      added.parted |= added.ours && rule.site->sets_label(change_.successor);
      if (rule.site->sets_label(change_.label)) added = {.foreign = true, .shown = true};
      if (only_ours) added = {.ours = added.ours};
      Origin& origin = recorded_[name].origin;
      const Origin before = origin;
      if ((origin |= added) == before) continue;
      pending.insert(pending.end(), rules_reading[name].begin(), rules_reading[name].end());
    }
  }
  std::erase_if(recorded_, [](const auto& series) { return !series.second.origin.concerns_us(); });
}

std::vector<const Lineage::Recorded*> Lineage::carriers_in(const promql::Term& selector) const {
  if (const auto found = recorded_.find(selector.name.text); found != recorded_.end()) {
    return {&found->second};
  }
  if (selector.names_metric()) return {};
  const promql::Pattern pattern = name_pattern(selector);
  std::vector<const Recorded*> carriers;
  if (pattern.matches_anything()) return carriers;
  for (const auto& [name, series] : recorded_) {
    if (series.origin.concerns_us() && pattern.may_match(name)) carriers.push_back(&series);
  }
  return carriers;
}

Origin Lineage::origin_of(const Queries::Entry& entry, const promql::Term& selector) const {
  if (const auto found = recorded_.find(selector.name.text); found != recorded_.end()) {
    return found->second.origin;
  }
  if (selector.names_metric()) {
    const bool ours = metrics_->includes(selector.name.text);
    return {.ours = ours, .foreign = !ours};
  }
  // A pattern such as `.*_total` says too little by itself.
  const promql::Pattern pattern = name_pattern(selector);
  const JobFilter filter = job_filter_of(selector, product_);
  const bool is_likely = pattern.has_fixed_start() || filter == JobFilter::Product ||
                         (filter == JobFilter::Anyone && is_shown_in(*entry.file));
  const bool unknown =
      (is_likely && metrics_->may_match(pattern)) || !carriers_in(selector).empty();
  return {.foreign = !unknown, .unknown = unknown};
}

Trace Lineage::trace(const Queries::Entry& entry) const {
  if (entry.placed->query) {
    return trace_label(*entry.placed, change_,
                       [&](const promql::Term& selector) { return origin_of(entry, selector); });
  }
  const std::string_view text = entry.placed->node->text();
  if (trim(text).empty()) return {};
  return {.result = {.foreign = true,
                     .shown = !find_name(text, change_.label).empty(),
                     .unknown = metrics_->is_named_in(text)}};
}

}  // namespace migrate
