#include "cmd/output/outcome.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <map>
#include <numeric>
#include <tuple>
#include <utility>

#include "cmd/acknowledge/matching.hpp"
#include "transforms/core/text.hpp"
#include "transforms/engine/ignores.hpp"

namespace migrate::cli {

std::string_view level_name(Level level) {
  if (level == Level::Fix) return "fix";
  return level == Level::Manual ? "manual" : "note";
}

Outcome::Outcome(const Setup& run_setup, const Migration& finished)
    : setup(&run_setup),
      migration(&finished),
      findings(migration->findings()),
      skipped(migration->skipped()),
      pins(migration->pins()),
      changes(migration->changes().size()),
      name([&run_setup](std::string_view path) { return run_setup.scope().display(path); }) {
  std::iota(changes.begin(), changes.end(), std::size_t{0});
  if (setup->config().acknowledged().empty()) return;
  const Matching matching(*setup, *migration);
  drop([&](const Finding& finding) {
    return matching.is_acknowledged[static_cast<std::size_t>(&finding - findings.data())];
  });
  acknowledged = migration->findings().size() - findings.size();
  const Rule* rule = unused_ignore_rule(setup->selection());
  if (rule == nullptr) return;
  std::vector<Finding> notes;
  for (const Acknowledgement* stale : matching.stale) {
    const Position place{stale->line, 1};
    notes.push_back({rule, Level::Note, kConfigName, place, place,
                     "this acknowledged finding is gone; check --acknowledge removes the entry"});
  }
  add(notes);
}

void Outcome::ignore(const std::vector<std::size_t>& ignored) {
  ignored_changes_ = ignored.size();
  drop([&](const Finding& finding) {
    return finding.change && std::ranges::binary_search(ignored, *finding.change);
  });
}

void Outcome::accept(std::vector<std::size_t> accepted) {
  changes = std::move(accepted);
  drop([&](const Finding& finding) {
    return finding.level == Level::Note && finding.change &&
           !std::binary_search(changes.begin(), changes.end(), *finding.change);
  });
}

void Outcome::show(std::vector<Finding> changed) {
  changed_findings_ = std::make_shared<const std::vector<Finding>>(std::move(changed));
  findings = *changed_findings_;
}

void Outcome::drop(const std::function<bool(const Finding&)>& is_unwanted) {
  if (std::none_of(findings.begin(), findings.end(), is_unwanted)) return;
  std::vector<Finding> kept;
  std::remove_copy_if(findings.begin(), findings.end(), std::back_inserter(kept), is_unwanted);
  show(std::move(kept));
}

void Outcome::add(const std::vector<Finding>& more) {
  if (more.empty()) return;
  std::vector<Finding> all(findings.begin(), findings.end());
  all.insert(all.end(), more.begin(), more.end());
  std::stable_sort(all.begin(), all.end(), [](const Finding& a, const Finding& b) {
    return std::tie(a.path, a.begin) < std::tie(b.path, b.begin);
  });
  show(std::move(all));
}

void Outcome::add(const std::vector<Skipped>& more) {
  skipped.insert(skipped.end(), more.begin(), more.end());
  std::stable_sort(skipped.begin(), skipped.end(),
                   [](const Skipped& a, const Skipped& b) { return a.path < b.path; });
  const auto repeats = [](const Skipped& a, const Skipped& b) {
    return a.path == b.path && a.reason == b.reason;
  };
  skipped.erase(std::unique(skipped.begin(), skipped.end(), repeats), skipped.end());
}

bool Outcome::uses(std::string_view product) const {
  const auto is_about_it = [&](const Finding& finding) {
    return finding.rule->product == product && !finding.rule->id.starts_with("karmada-migrate-");
  };
  return setup->names(product) || std::ranges::find(pins, product, &Pin::product) != pins.end() ||
         std::ranges::any_of(migration->findings(), is_about_it) ||
         std::ranges::any_of(findings, is_about_it);
}

std::size_t Outcome::count(Level level) const {
  return static_cast<std::size_t>(std::count_if(
      findings.begin(), findings.end(), [&](const Finding& each) { return each.level == level; }));
}

std::size_t Outcome::pending() const {
  return migration->changes().size() - ignored_changes_ - (applied ? changes.size() : 0);
}

Exit Outcome::exit_code() const {
  if (setup->fail_on() == FailOn::Never) return Exit::Clean;
  if (pending() > 0 || unfinished) return Exit::FixesPending;
  const bool manual_left = setup->fail_on() == FailOn::Manual && count(Level::Manual) > 0;
  return manual_left ? Exit::ManualLeft : Exit::Clean;
}

std::string Outcome::place(const Finding& finding) const {
  if (!has_positions) return name(finding.path);
  return fmt::format("{}:{}:{}", name(finding.path), finding.begin.line, finding.begin.column);
}

std::string Outcome::full_message(const Finding& finding) {
  if (finding.level != Level::Manual) return std::string(finding.message);
  return fmt::format("{}. {}", finding.message, trim(finding.rule->action));
}

std::vector<Outcome::Group> Outcome::groups(Level level) const {
  std::map<const Rule*, std::size_t> rank;
  std::map<std::pair<const Rule*, std::uintptr_t>, std::size_t> known;
  std::vector<Group> groups;
  for (const Finding& finding : findings) {
    if (finding.level != level) continue;
    rank.try_emplace(finding.rule, rank.size());
    const auto [at, is_new] =
        known.try_emplace({finding.rule, finding.message.id()}, groups.size());
    (is_new ? groups.emplace_back() : groups[at->second]).push_back(&finding);
  }
  std::ranges::stable_sort(groups, {}, [&](const Group& each) { return rank[each[0]->rule]; });
  return groups;
}

std::vector<std::string> Outcome::other_places(const Group& group) const {
  std::vector<std::string> places;
  for (const Finding* finding : std::span(group).subspan(1)) {
    places.push_back(name(finding->path));
    if (has_positions) places.back() += fmt::format(":{}", finding->begin.line);
  }
  return places;
}

std::vector<Outcome::RuleCount> Outcome::fixes_by_rule() const {
  const bool has_all = changes.size() == migration->changes().size();
  std::vector<RuleCount> counts;
  for (const Finding& finding : findings) {
    if (finding.level != Level::Fix) continue;
    if (!has_all && !std::binary_search(changes.begin(), changes.end(), *finding.change)) continue;
    const auto known = std::ranges::find(counts, finding.rule, &RuleCount::rule);
    (known != counts.end() ? *known : counts.emplace_back(RuleCount{finding.rule}))
        .fixes.push_back(&finding);
  }
  std::ranges::sort(counts, {}, [](const RuleCount& count) { return count.rule->id; });
  return counts;
}

}  // namespace migrate::cli
