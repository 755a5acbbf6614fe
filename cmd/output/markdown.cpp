#include <fmt/format.h>

#include <set>

#include "cmd/output/releases.hpp"
#include "cmd/output/report.hpp"
#include "cmd/terminal/text.hpp"

namespace migrate::cli {
namespace {

/// A pull request's description has a size limit, and its diff lists every file anyway.
constexpr std::size_t kFilesListed = 20;

std::string section(std::string_view title, const std::string& body) {
  return body.empty() ? "" : fmt::format("\n### {}\n\n{}", title, body);
}

std::string changed_by_rule(const Outcome& outcome) {
  std::string list;
  for (const Outcome::RuleCount& count : outcome.fixes_by_rule()) {
    list += fmt::format("- **{}** ({}, {}). {}\n", markdown_text(count.rule->title),
                        markdown_code(count.rule->id), counted(count.fixes.size(), "fix"),
                        markdown_text(count.rule->why));
    std::set<std::string_view> files;
    for (const Finding* fix : count.fixes) {
      if (files.insert(fix->path).second && files.size() <= kFilesListed) {
        list += fmt::format("  - {}\n", markdown_code(outcome.name(fix->path)));
      }
    }
    if (files.size() > kFilesListed) {
      list += fmt::format("  - and {} more\n", files.size() - kFilesListed);
    }
  }
  return list;
}

std::string finding_list(const Outcome& outcome, Level level, std::string_view bullet) {
  std::string list;
  for (const Finding& finding : outcome.findings) {
    if (finding.level != level) continue;
    list +=
        fmt::format("{} {}: {} ({})\n", bullet, markdown_code(outcome.place(finding)),
                    markdown_text(Outcome::full_message(finding)), markdown_code(finding.rule->id));
  }
  return list;
}

}  // namespace

std::string markdown_findings(const Outcome& outcome) {
  std::string remarks;
  for (const std::string& remark : release_remarks(outcome)) {
    remarks += fmt::format("- {}\n", markdown_text(remark));
  }
  std::string skipped;
  for (const Skipped& file : outcome.skipped) {
    skipped += fmt::format("- {}: {}\n", markdown_code(outcome.name(file.path)),
                           markdown_text(file.reason));
  }
  return fmt::format("## Migrate to {}\n", markdown_text(describe_targets(outcome, true))) +
         (outcome.findings.empty() ? "\nNothing needs to change.\n" : "") +
         section("What changes", changed_by_rule(outcome)) + section("Before merging", remarks) +
         section("Left for a person", finding_list(outcome, Level::Manual, "- [ ]")) +
         section("Notes", finding_list(outcome, Level::Note, "-")) + section("Skipped", skipped);
}

}  // namespace migrate::cli
