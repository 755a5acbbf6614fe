#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "cmd/output/releases.hpp"
#include "cmd/output/report.hpp"
#include "cmd/proof/remarks.hpp"
#include "cmd/terminal/text.hpp"

namespace migrate::cli {
namespace {

/// GitHub refuses a longer description or comment. It counts characters, which are no more than
/// the bytes.
constexpr std::size_t kLongestDescription = 65'536;
constexpr std::size_t kFilesListed = 20;

struct Section {
  std::string_view title;
  /// Each is one item of a list, with the items below it.
  std::vector<std::string> items;
};

std::string nested_item(std::string_view lead, std::vector<std::string> names) {
  for (std::string& name : names) name = markdown_code(name);
  return names.empty() ? "" : fmt::format("  - {}{}\n", lead, first_few(names, kFilesListed));
}

Section changes_section(const Outcome& outcome) {
  Section section{"What changes"};
  for (const Outcome::RuleCount& count : outcome.fixes_by_rule()) {
    std::vector<std::string> files;
    std::set<std::string_view> seen;
    for (const Finding* fix : count.fixes) {
      if (seen.insert(fix->path).second) files.push_back(outcome.name(fix->path));
    }
    section.items.push_back(
        fmt::format("- **{}** ({}, {}). {}\n{}", markdown_text(count.rule->title),
                    markdown_code(count.rule->id), counted(count.fixes.size(), "fix"),
                    markdown_text(count.rule->why), nested_item("", files)));
  }
  return section;
}

Section remarks_section(const Outcome& outcome) {
  Section section{"Before merging"};
  for (const auto& remarks : {release_remarks(outcome), proof_remarks(outcome.builds, kFilesListed),
                              configuration_remarks(outcome)}) {
    for (const std::string& remark : remarks) {
      section.items.push_back(fmt::format("- {}\n", markdown_text(remark)));
    }
  }
  return section;
}

Section findings_section(std::string_view title, const Outcome& outcome, Level level) {
  Section section{title};
  for (const Outcome::Group& group : outcome.groups(level)) {
    const Finding& first = *group.front();
    section.items.push_back(fmt::format(
        "-{} {}: {} ({})\n{}", level == Level::Manual ? " [ ]" : "",
        markdown_code(outcome.place(first)), markdown_text(Outcome::full_message(first)),
        markdown_code(first.rule->id), nested_item("Also at ", outcome.other_places(group))));
  }
  return section;
}

Section skipped_section(const Outcome& outcome) {
  Section section{"Skipped"};
  for (const Skipped& file : outcome.skipped) {
    section.items.push_back(fmt::format("- {}: {}\n", markdown_code(outcome.name(file.path)),
                                        markdown_text(file.reason)));
  }
  return section;
}

/// With as many items as fit in `room` bytes, and the number of the others.
std::string fitted(const Section& section, std::size_t room) {
  if (section.items.empty()) return "";
  std::string text = fmt::format("\n### {}\n\n", section.title);
  std::size_t shown = 0;
  while (shown < section.items.size() && text.size() + section.items[shown].size() <= room) {
    text += section.items[shown++];
  }
  if (shown == section.items.size()) return text;
  return text + fmt::format("- {} more do not fit here; `check -o json` lists them.\n",
                            section.items.size() - shown);
}

}  // namespace

std::string markdown_findings(const Outcome& outcome) {
  constexpr std::size_t kLongestTitle = 500;
  const std::string targets = describe_targets(outcome, true).substr(0, kLongestTitle);
  const std::string head =
      (targets.empty() ? "## Migration\n" : "## Migrate to " + markdown_text(targets) + '\n') +
      (outcome.findings.empty() ? "\nNothing needs to change.\n" : "");
  const std::vector<Section> sections{findings_section("Left for a person", outcome, Level::Manual),
                                      changes_section(outcome), remarks_section(outcome),
                                      findings_section("Notes", outcome, Level::Note),
                                      skipped_section(outcome)};
  // Short sections stay whole, and the long ones get the same room each.
  for (std::size_t room = kLongestDescription;; room -= room / 16) {
    std::string page = head;
    for (const Section& section : sections) page += fitted(section, room);
    if (page.size() <= kLongestDescription) return page;
  }
}

}  // namespace migrate::cli
