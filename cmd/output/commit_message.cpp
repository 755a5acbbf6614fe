#include "cmd/output/commit_message.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <utility>

#include "cmd/output/releases.hpp"
#include "cmd/output/report.hpp"
#include "cmd/proof/remarks.hpp"
#include "cmd/terminal/text.hpp"
#include "transforms/core/text.hpp"

namespace migrate::cli {
namespace {

constexpr std::size_t kCommitWidth = 72;

/// Indented past its first line, so that no user's text can pass for a trailer or a comment.
std::string bullet(std::string_view text) {
  return wrap_labelled("- ", printable(text), kCommitWidth);
}

template <typename Sentences>
std::string bullets(const Sentences& sentences) {
  std::string text;
  for (const auto& sentence : sentences) text += bullet(sentence);
  return text;
}

std::string paragraph(std::string_view title, const std::string& body) {
  return body.empty() ? "" : fmt::format("\n{}:\n{}", title, body);
}

/// A commit is read from anywhere, so its paths start at the root.
void name_from_root(Outcome& outcome) {
  outcome.name = [](std::string_view path) { return std::string(path); };
}

std::string finding_bullets(const Outcome& outcome, Level level) {
  std::string text;
  for (const Outcome::Group& group : outcome.groups(level)) {
    const Finding& first = *group.front();
    const std::vector<std::string> others = outcome.other_places(group);
    text += bullet(fmt::format("{}:{}: {} [{}]{}{}", first.path, first.begin.line,
                               Outcome::full_message(first), first.rule->id,
                               others.empty() ? "" : " Also at ", fmt::join(others, ", ")));
  }
  return text;
}

/// What the commit changes, and which builds show that to be safe.
std::string change_paragraphs(const Outcome& outcome) {
  std::string rules;
  for (const Outcome::RuleCount& count : outcome.fixes_by_rule()) {
    rules += bullet(fmt::format("{}: {} ({})", count.rule->id, count.rule->title,
                                counted(count.fixes.size(), "fix")));
  }
  return paragraph("Rules applied", rules) +
         paragraph("Builds", bullets(proof_remarks(outcome.builds, npos)));
}

std::string release_name(const PlanStep& step, Version release) {
  return fmt::format("{} {}", step.product->product->title, release.text());
}

std::string subject_of(const PlanStep& step) {
  const std::string release = release_name(step, step.stop().install);
  if (step.slot.phase == Phase::Upgrade) return "Upgrade to " + release;
  if (step.slot.phase == Phase::After) return "Finish the upgrade to " + release;
  return step.stop().is_upgrade() ? "Prepare for " + release
                                  : "Migrate to " + release_name(step, step.stop().to);
}

/// The release that must be running when the step is merged.
std::string precondition_of(const PlanStep& step) {
  const Stop& stop = step.stop();
  const auto running = step.slot.phase == Phase::After ? stop.install : stop.running;
  return running ? bullet(release_name(step, *running) +
                          " must be running everywhere, or a later release.")
                 : "";
}

/// How to deploy an upgrade, and what to check then.
std::string deployment_bullets(const PlanStep& step) {
  const Upgrades& upgrades = step.product->upgrades;
  std::string text = bullet(fmt::format(
      "Deploy {}{}{}.", release_name(step, step.stop().install),
      upgrades.order.empty() ? "" : " in this order: ", fmt::join(upgrades.order, "; then ")));
  return upgrades.check.empty() ? text
                                : text + bullet(fmt::format("Check that {}.", upgrades.check));
}

}  // namespace

std::string commit_message(Outcome outcome, std::string_view subject) {
  name_from_root(outcome);
  std::string left = finding_bullets(outcome, Level::Manual);
  if (outcome.pending() > 0) left += bullet(counted(outcome.pending(), "declined change"));
  const std::string usual = "Migrate to " + describe_targets(outcome, true);
  return fmt::format("{}\n", trim(subject).empty() ? usual : trim(subject)) +
         change_paragraphs(outcome) +
         paragraph("Before merging", bullets(release_remarks(outcome))) +
         paragraph("Notes", finding_bullets(outcome, Level::Note)) +
         paragraph("Left for a person", left);
}

void StepMessages::add(const PlanStep& step, Outcome outcome) {
  name_from_root(outcome);
  const Phase phase = step.slot.phase;
  const std::string manual = finding_bullets(outcome, Level::Manual);
  notes_ += finding_bullets(outcome, Level::Note);
  if (phase == Phase::Upgrade) to_do_ += bullets(step.stop().remarks);
  if (outcome.changes.empty()) {
    to_do_ += manual;
    if (phase == Phase::Upgrade && step.stop().is_upgrade()) to_do_ += deployment_bullets(step);
    return;
  }
  const bool is_upgrade = phase == Phase::Upgrade;
  messages_.push_back(
      fmt::format("{}{}{}\n", prefix_, prefix_.empty() ? "" : ": ", printable(subject_of(step))) +
      paragraph("Before merging this commit", std::exchange(to_do_, {}) + precondition_of(step)) +
      change_paragraphs(outcome) +
      paragraph(is_upgrade ? "Left for a person, to be merged with this commit"
                           : "Left for a person, before the next merge",
                manual) +
      paragraph("Before the next merge",
                is_upgrade ? deployment_bullets(step)
                           : bullet("Check that this commit is deployed, and that what it changes "
                                    "still works.")) +
      paragraph("Notes", std::exchange(notes_, {})));
}

std::vector<std::string> StepMessages::finish() const {
  std::vector<std::string> messages = messages_;
  if (!messages.empty())
    messages.back() += paragraph("Left for a person, after this last commit", to_do_) +
                       paragraph("Later notes", notes_);
  return messages;
}

}  // namespace migrate::cli
