// The few lines that end every run. Each subject has one line, and the verdict comes last.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <unordered_set>
#include <utility>

#include "cmd/output/releases.hpp"
#include "cmd/output/report.hpp"
#include "cmd/proof/remarks.hpp"
#include "cmd/terminal/text.hpp"

namespace migrate::cli {
namespace {

using Sentences = std::vector<std::string>;

constexpr std::size_t kSkippedNamed = 2;

std::string result_line(const Outcome& outcome) {
  std::size_t fixes = 0;
  std::unordered_set<std::string_view> files;
  std::string_view last;
  for (const Outcome::RuleCount& count : outcome.fixes_by_rule()) {
    fixes += count.fixes.size();
    for (const Finding* fix : count.fixes) {
      if (std::exchange(last, fix->path).data() != fix->path.data()) files.insert(fix->path);
    }
  }
  std::vector<std::string> parts;
  if (const std::size_t manual = outcome.count(Level::Manual); manual > 0) {
    parts.push_back(counted(manual, "manual finding") + " for a person");
  }
  if (fixes > 0) {
    parts.push_back(fmt::format("{} {} in {}", counted(fixes, "fix"),
                                outcome.applied ? "applied" : "pending",
                                counted(files.size(), "file")));
  }
  if (const std::size_t declined = outcome.count(Level::Fix) - fixes; declined > 0) {
    parts.push_back(counted(declined, "fix") + " declined");
  }
  if (parts.empty()) parts.emplace_back("nothing to do");
  if (const std::size_t notes = outcome.count(Level::Note); notes > 0) {
    parts.push_back(counted(notes, "note"));
  }
  if (outcome.acknowledged > 0) {
    parts.push_back(counted(outcome.acknowledged, "finding") + " acknowledged");
  }
  const std::string targets = describe_targets(outcome);
  return fmt::format("{}: {}.", targets.empty() ? outcome.subject : targets,
                     fmt::join(parts, ", "));
}

/// One line for each reason while they are few, and else one for all.
Sentences skipped_remarks(const Outcome& outcome) {
  std::map<std::string_view, std::vector<std::string>> by_reason;
  for (const Skipped& file : outcome.skipped) {
    by_reason[file.reason].push_back(outcome.name(file.path));
  }
  const bool are_few = by_reason.size() <= kSkippedNamed;
  Sentences lines;
  for (const auto& [reason, files] : by_reason) {
    lines.push_back(fmt::format("{} ({})", first_few(files, are_few ? kSkippedNamed : 1), reason));
  }
  if (!are_few) lines = {fmt::format("{}", fmt::join(lines, "; "))};
  for (std::string& line : lines) line = fmt::format("Skipped {}.", line);
  return lines;
}

Sentences acknowledging_remarks(const Outcome& outcome) {
  const auto manual = std::ranges::find(outcome.findings, Level::Manual, &Finding::level);
  if (manual == outcome.findings.end() || !outcome.can_acknowledge) return {};
  return {
      fmt::format("To accept a manual finding, put \"# karmada-migrate: ignore {}\" above it. "
                  "check --acknowledge accepts them all.",
                  manual->rule->id)};
}

}  // namespace

std::vector<std::string> configuration_remarks(const Outcome& outcome) {
  const std::vector<std::string> settings = outcome.setup->weakening_settings();
  if (settings.empty()) return {};
  return {
      fmt::format("{} changes what is checked, with {}.", kConfigName, fmt::join(settings, "; "))};
}

std::string summary(const Outcome& outcome, const Screen& screen, std::string_view next) {
  std::string text = outcome.findings.empty() ? "" : "\n";
  for (const Sentences& sentences :
       {skipped_remarks(outcome), configuration_remarks(outcome), from_remarks(outcome),
        release_remarks(outcome), proof_remarks(outcome.builds, kSkippedNamed), outcome.remarks,
        acknowledging_remarks(outcome)}) {
    for (const std::string& sentence : sentences) text += printable(sentence) + '\n';
  }
  text += screen.paint(Ink::Bold, result_line(outcome)) + '\n';
  if (!next.empty()) text += fmt::format("Next: {}\n", screen.paint(Ink::Bold, next));
  return text;
}

}  // namespace migrate::cli
