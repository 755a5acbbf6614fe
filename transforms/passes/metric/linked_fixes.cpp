#include "transforms/passes/metric/linked_fixes.hpp"

#include <algorithm>
#include <iterator>
#include <set>
#include <utility>

namespace migrate {

Edits& LinkedFixes::fix(std::size_t number, Location where, Interned message) {
  Fix& fixes = results_[number].fixes;
  fixes.rule = rule_;
  if (fixes.diagnostics.empty()) fixes.also_at(where, message);
  return fixes.edits;
}

void LinkedFixes::doubt(std::size_t number, Doubt doubt) {
  results_[number].doubts.push_back(std::move(doubt));
}

void LinkedFixes::link_recording_rules(const Lineage& lineage) {
  if (lineage.carriers().empty()) return;
  for (const auto& [name, series] : lineage.carriers()) {
    for (const std::size_t rule : series.rules) link(rule, series.rules.front());
  }
  for (std::size_t number = 0; number < queries_->size(); ++number) {
    if ((*queries_)[number].site->is_test) continue;
    for (const promql::Term* selector : (*queries_)[number].selectors()) {
      for (const Lineage::Recorded* series : lineage.carriers_in(*selector)) {
        link(number, series->rules.front());
      }
    }
  }
}

void LinkedFixes::publish(DiagnosticSink& report, std::string_view note) {
  std::map<std::size_t, QueryResult> groups;
  for (auto& [number, result] : results_) {
    if ((*queries_)[number].site->is_test) {
      for (const Diagnostic& fix : result.fixes.diagnostics) {
        report.manual(*rule_, fix.where,
                      std::string(fix.message) + "; update this test and what it expects");
      }
      continue;
    }
    QueryResult& group = groups[links_.group_of(number)];
    std::ranges::move(result.fixes.edits, std::back_inserter(group.fixes.edits));
    std::ranges::move(result.fixes.diagnostics, std::back_inserter(group.fixes.diagnostics));
    std::ranges::move(result.doubts, std::back_inserter(group.doubts));
    result = {};
  }
  for (auto& [number, group] : groups) publish_group(std::move(group), report, note);
}

void LinkedFixes::publish_group(QueryResult group, DiagnosticSink& report,
                                std::string_view note) const {
  if (group.fixes.edits.empty())
    std::erase_if(group.doubts, [](const Doubt& doubt) { return doubt.latent; });
  Fix& fix = report.add(std::move(group.fixes));
  fix.rule = rule_;
  if (!note.empty() && !fix.edits.empty()) fix.note_once(fix.diagnostics.front().where, note);
  if (group.doubts.empty()) return;

  const Doubt& worst = *std::ranges::min_element(group.doubts, {}, &Doubt::level);
  fix.blocker = needs_person_at(worst.where);
  fix.level_if_blocked = worst.level;
  std::set<std::pair<const Source*, Span>> said;
  for (const Doubt& doubt : group.doubts) {
    if (said.emplace(doubt.where.source, doubt.where.span).second)
      report.diagnostics.push_back({rule_, doubt.level, doubt.where, doubt.why});
  }
  std::erase_if(fix.diagnostics, [&](const Diagnostic& own) {
    return said.contains({own.where.source, own.where.span});
  });
}

}  // namespace migrate
