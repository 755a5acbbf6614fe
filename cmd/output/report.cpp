#include "cmd/output/report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <unordered_set>
#include <utility>

#include "cmd/output/json.hpp"
#include "cmd/output/releases.hpp"
#include "cmd/terminal/text.hpp"

namespace migrate::cli {
namespace {

constexpr std::size_t kSkippedNamed = 20;

Ink ink_of(Level level) {
  if (level == Level::Fix) return Ink::Green;
  return level == Level::Manual ? Ink::Red : Ink::Cyan;
}

std::string headline(const Outcome& outcome, const std::vector<Outcome::RuleCount>& counts) {
  std::size_t fixes = 0;
  std::unordered_set<std::string_view> files;
  std::string_view last;
  for (const Outcome::RuleCount& count : counts) {
    fixes += count.fixes.size();
    for (const Finding* fix : count.fixes) {
      if (std::exchange(last, fix->path).data() != fix->path.data()) files.insert(fix->path);
    }
  }
  std::vector<std::string> parts;
  if (fixes > 0) {
    parts.push_back(fmt::format("{} {} in {}", counted(fixes, "fix"),
                                outcome.applied ? "applied" : "pending",
                                counted(files.size(), "file")));
  }
  if (const std::size_t declined = outcome.count(Level::Fix) - fixes; declined > 0) {
    parts.push_back(counted(declined, "fix") + " declined");
  }
  if (const std::size_t manual = outcome.count(Level::Manual); manual > 0) {
    parts.push_back(counted(manual, "manual finding") + " for a person");
  }
  if (parts.empty()) parts.emplace_back("nothing to do");
  if (const std::size_t notes = outcome.count(Level::Note); notes > 0) {
    parts.push_back(counted(notes, "note"));
  }
  return fmt::format("{}: {}.", describe_targets(outcome), fmt::join(parts, ", "));
}

std::string skipped_lines(const Outcome& outcome) {
  std::string lines;
  for (std::size_t at = 0; at < std::min(outcome.skipped.size(), kSkippedNamed); ++at) {
    const Skipped& skipped = outcome.skipped[at];
    lines += printable(fmt::format("Skipped {} ({})", outcome.name(skipped.path), skipped.reason));
    lines += '\n';
  }
  if (outcome.skipped.size() <= kSkippedNamed) return lines;
  return lines + fmt::format("Skipped {} more.\n", outcome.skipped.size() - kSkippedNamed);
}

}  // namespace

Flag output_flag() {
  return {.name = "output",
          .letter = 'o',
          .choices = {"text", "json", "sarif", "github", "markdown"},
          .help = "Output format."};
}

void print_findings(std::string_view format, const Outcome& outcome, const Screen& screen) {
  if (format == "json") {
    print_json_findings(outcome, screen);
  } else if (format == "sarif") {
    print_sarif_findings(outcome, screen);
  } else if (format == "github") {
    print_github_findings(outcome, screen);
  } else if (format == "markdown") {
    screen.print(markdown_findings(outcome));
  } else {
    print_text_findings(outcome, screen, true);
  }
}

std::string finding_line(const Outcome& outcome, const Finding& finding, const Screen& screen) {
  return fmt::format("{}: {}: {} {}\n", screen.paint(Ink::Bold, outcome.place(finding)),
                     screen.paint(ink_of(finding.level), level_name(finding.level)),
                     printable(finding.message),
                     screen.paint(Ink::Dim, fmt::format("[{}]", finding.rule->id)));
}

void print_text_findings(const Outcome& outcome, const Screen& screen, bool with_fixes) {
  std::string text;
  std::set<const Rule*> explained;
  for (const Finding& finding : outcome.findings) {
    if (finding.level == Level::Fix && !with_fixes) continue;
    text += finding_line(outcome, finding, screen);
    const bool first = explained.insert(finding.rule).second;
    if (first) text += wrap_labelled("  why: ", finding.rule->why);
    if (finding.level == Level::Manual || (first && finding.level == Level::Fix)) {
      text += wrap_labelled("  do:  ", finding.rule->action);
    }
    screen.spill(text);
  }
  screen.print(text);
}

std::string summary(const Outcome& outcome, const Screen& screen, std::string_view next) {
  const std::vector<Outcome::RuleCount> counts = outcome.fixes_by_rule();
  std::string text = screen.paint(Ink::Bold, headline(outcome, counts)) + '\n';
  for (const Outcome::RuleCount& count : counts) {
    text += fmt::format("{:>5}  {}\n", count.fixes.size(), printable(count.rule->id));
  }
  text += skipped_lines(outcome);
  for (const std::string& remark : release_remarks(outcome)) text += printable(remark) + '\n';
  for (const std::string& remark : from_remarks(outcome)) text += printable(remark) + '\n';
  for (const std::string& remark : outcome.remarks) text += printable(remark) + '\n';
  if (!next.empty()) text += fmt::format("Next: {}\n", screen.paint(Ink::Bold, next));
  return outcome.findings.empty() ? text : '\n' + text;
}

}  // namespace migrate::cli
