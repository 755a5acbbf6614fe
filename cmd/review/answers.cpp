#include "cmd/review/answers.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "transforms/core/text.hpp"
#include "transforms/views/index.hpp"

namespace migrate::cli {
namespace {

/// A Grafana dashboard, alone or inside another file, has a list of panels.
bool holds_dashboard(const Migration& migration, std::string_view path) {
  const std::string_view text = migration.index().find(path)->source.text();
  return contains(text, "panels\"") || contains(text, "panels\\\"") || contains(text, "panels:");
}

std::vector<Question> questions_of(const Migration& migration) {
  std::map<const Rule*, std::size_t> rank;
  std::map<std::string_view, bool> is_dashboard;
  std::map<std::pair<const Rule*, std::string_view>, std::size_t> latest;
  std::vector<Question> questions;
  for (std::size_t number = 0; number < migration.changes().size(); ++number) {
    const Change& change = migration.changes()[number];
    const std::string_view path = migration.findings()[change.findings.front()].path;
    rank.try_emplace(change.rule, rank.size());
    if (!is_dashboard.contains(path)) is_dashboard[path] = holds_dashboard(migration, path);
    const auto [earlier, is_first] = latest.try_emplace({change.rule, path});
    if (is_first || !is_dashboard[path] || questions[earlier->second].risk != change.risk) {
      earlier->second = questions.size();
      questions.push_back({change.rule, path, change.risk});
    }
    questions[earlier->second].changes.push_back(number);
  }
  std::ranges::stable_sort(questions, {}, [&](const Question& each) { return rank[each.rule]; });
  return questions;
}

}  // namespace

Answers::Answers(const Migration& migration)
    : questions_(questions_of(migration)), decisions_(questions_.size(), Decision::Open) {}

std::optional<std::size_t> Answers::current() const {
  return current_ < decisions_.size() ? std::optional(current_) : std::nullopt;
}

void Answers::decide(Decision decision, Reach reach) {
  const Question& shown = questions_[current_];
  std::vector<std::size_t>& decided = history_.emplace_back(1, current_);
  for (std::size_t at = current_ + 1; reach != Reach::None && at < questions_.size(); ++at) {
    const Question& other = questions_[at];
    const bool is_reached =
        reach == Reach::SameRule ? other.rule == shown.rule : other.path == shown.path;
    const bool hides_risk =
        decision == Decision::Accepted && !other.risk.empty() && other.risk != shown.risk;
    if (decisions_[at] == Decision::Open && is_reached && !hides_risk) decided.push_back(at);
  }
  for (const std::size_t at : decided) decisions_[at] = decision;
  while (current_ < decisions_.size() && decisions_[current_] != Decision::Open) ++current_;
}

bool Answers::undo() {
  if (history_.empty()) return false;
  for (const std::size_t at : history_.back()) decisions_[at] = Decision::Open;
  current_ = history_.back().front();
  history_.pop_back();
  return true;
}

std::vector<std::size_t> Answers::changes(Decision decision) const {
  std::vector<std::size_t> changes;
  for (std::size_t at = 0; at < questions_.size(); ++at) {
    if (decisions_[at] != decision) continue;
    changes.insert(changes.end(), questions_[at].changes.begin(), questions_[at].changes.end());
  }
  std::ranges::sort(changes);
  return changes;
}

}  // namespace migrate::cli
