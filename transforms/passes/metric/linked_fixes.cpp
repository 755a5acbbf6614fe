#include "transforms/passes/metric/linked_fixes.hpp"

#include <fmt/format.h>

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
  std::map<std::size_t, CallResult> groups;
  for (auto& [number, result] : results_) {
    if ((*queries_)[number].site->is_test) {
      for (const Diagnostic& fix : result.fixes.diagnostics) {
        report.manual(*rule_, fix.where,
                      std::string(fix.message) + "; update this test and what it expects");
      }
      continue;
    }
    CallResult& group = groups[links_.group_of(number)];
    std::ranges::move(result.fixes.edits, std::back_inserter(group.fixes.edits));
    std::ranges::move(result.fixes.diagnostics, std::back_inserter(group.fixes.diagnostics));
    std::ranges::move(result.doubts, std::back_inserter(group.doubts));
    result = {};
  }
  for (auto& [number, group] : groups) publish_group(std::move(group), report, note);
}

void LinkedFixes::publish_group(CallResult group, DiagnosticSink& report,
                                std::string_view note) const {
  Fix& fixes = group.fixes;
  if (fixes.edits.empty())
    std::erase_if(group.doubts, [](const Doubt& doubt) { return doubt.latent; });
  if (group.doubts.empty()) {
    if (fixes.edits.empty()) return;
    fixes.rule = rule_;
    if (!note.empty()) fixes.note_once(fixes.diagnostics.front().where, std::string(note));
    report.add(std::move(fixes));
    return;
  }

  const Doubt& worst = *std::ranges::min_element(group.doubts, {}, &Doubt::level);
  std::set<std::pair<const Source*, Span>> said;
  const auto say = [&](Level level, Location where, Interned message) {
    if (!said.emplace(where.source, where.span).second) return;
    report.diagnostics.push_back({rule_, level, where, message});
  };
  for (const Doubt& doubt : group.doubts) say(doubt.level, doubt.where, doubt.why);
  for (const Diagnostic& fix : fixes.diagnostics) {
    const bool is_here = fix.where.source == worst.where.source;
    say(worst.level, fix.where,
        fmt::format("{}, but that depends on a place in {} where {}", fix.message,
                    is_here ? "this file" : worst.where.source->path(), worst.why));
  }
}

}  // namespace migrate
