#include "cmd/review/answers.hpp"

namespace migrate::cli {

Answers::Answers(const std::vector<Change>& changes)
    : changes_(&changes), verdicts_(changes.size(), Decision::Open) {}

std::optional<std::size_t> Answers::current() const {
  return current_ < verdicts_.size() ? std::optional(current_) : std::nullopt;
}

void Answers::decide(bool accept) { record({current_}, accept); }

void Answers::decide_rule(bool accept) {
  const Change& shown = (*changes_)[current_];
  std::vector<std::size_t> decided;
  for (std::size_t at = current_; at < verdicts_.size(); ++at) {
    const Change& change = (*changes_)[at];
    const bool hides_risk = accept && !change.risk.empty() && change.risk != shown.risk;
    if (verdicts_[at] == Decision::Open && change.rule == shown.rule && !hides_risk) {
      decided.push_back(at);
    }
  }
  record(std::move(decided), accept);
}

void Answers::record(std::vector<std::size_t> decided, bool accept) {
  for (const std::size_t at : decided)
    verdicts_[at] = accept ? Decision::Accepted : Decision::Declined;
  history_.push_back(std::move(decided));
  while (current_ < verdicts_.size() && verdicts_[current_] != Decision::Open) ++current_;
}

bool Answers::undo() {
  if (history_.empty()) return false;
  for (const std::size_t at : history_.back()) verdicts_[at] = Decision::Open;
  current_ = history_.back().front();
  history_.pop_back();
  return true;
}

std::vector<std::size_t> Answers::accepted() const {
  std::vector<std::size_t> accepted;
  for (std::size_t at = 0; at < verdicts_.size(); ++at) {
    if (verdicts_[at] == Decision::Accepted) accepted.push_back(at);
  }
  return accepted;
}

}  // namespace migrate::cli
