#include <fmt/format.h>

#include "cmd/output/releases.hpp"
#include "cmd/output/report.hpp"
#include "cmd/terminal/text.hpp"
#include "transforms/core/text.hpp"

namespace migrate::cli {
namespace {

constexpr std::size_t kCommitWidth = 72;

/// Indented past its first line, so that no user's text can pass for a trailer or a comment.
std::string bullet(std::string_view text) {
  return wrap_labelled("- ", printable(text), kCommitWidth);
}

std::string paragraph(std::string_view title, const std::string& bullets) {
  return bullets.empty() ? "" : fmt::format("\n{}:\n{}", title, bullets);
}

std::string finding_bullets(const Outcome& outcome, Level level) {
  std::string bullets;
  for (const Finding& finding : outcome.findings) {
    if (finding.level != level) continue;
    bullets += bullet(fmt::format("{}:{}: {} [{}]", finding.path, finding.begin.line,
                                  Outcome::full_message(finding), finding.rule->id));
  }
  return bullets;
}

}  // namespace

std::string commit_message(Outcome outcome, std::string_view subject) {
  // A commit is read from anywhere, so its paths start at the root.
  outcome.name = [](std::string_view path) { return std::string(path); };
  std::string rules;
  for (const Outcome::RuleCount& count : outcome.fixes_by_rule()) {
    rules += bullet(fmt::format("{}: {} ({})", count.rule->id, count.rule->title,
                                counted(count.fixes.size(), "fix")));
  }
  std::string remarks;
  for (const std::string& remark : release_remarks(outcome)) {
    remarks += fmt::format("- {}\n", printable(remark));
  }
  std::string left = finding_bullets(outcome, Level::Manual);
  if (outcome.pending() > 0) left += bullet(counted(outcome.pending(), "declined change"));
  const std::string usual = "Migrate to " + describe_targets(outcome, true);
  return fmt::format("{}\n", trim(subject).empty() ? usual : trim(subject)) +
         paragraph("Rules applied", rules) + paragraph("Before merging", remarks) +
         paragraph("Notes", finding_bullets(outcome, Level::Note)) +
         paragraph("Left for a person", left);
}

}  // namespace migrate::cli
