#include "cmd/output/json.hpp"

#include <fmt/format.h>

#include "cmd/output/releases.hpp"
#include "transforms/core/text.hpp"

namespace migrate::cli {
namespace {

Json finding_as_json(const Outcome& outcome, const Finding& finding) {
  Json entry;
  entry["rule"] = finding.rule->id;
  entry["level"] = level_name(finding.level);
  entry["file"] = outcome.name(finding.path);
  entry["line"] = finding.begin.line;
  entry["column"] = finding.begin.column;
  entry["message"] = Outcome::full_message(finding);
  if (finding.change) entry["change"] = *finding.change + 1;
  return entry;
}

Json builds_as_json(const Outcome& outcome) {
  Json builds = Json::array();
  for (const proof::Verdict& build : outcome.builds) {
    const std::string path = outcome.name(build.path);
    Json entry{{"path", path.empty() ? "." : path}, {"tool", name_of(build.tool)}};
    if (!build.with.empty()) entry["with"] = outcome.name(build.with);
    entry["status"] = build.is_proved() ? "proved" : "unproved";
    if (!build.is_proved()) entry["reason"] = build.reason;
    builds.push_back(std::move(entry));
  }
  return builds;
}

}  // namespace

void print_json(const Screen& screen, const Json& whole, std::string_view key, std::size_t count,
                const std::function<Json(std::size_t)>& item) {
  const std::string frame = json_text(whole);
  // Within a string the quotes would be escaped, so this is the key itself.
  const std::size_t entry = frame.find(fmt::format(" \"{}\": []", key)) + 1;
  const std::size_t closer = frame.find(']', entry);
  const std::string new_line = '\n' + std::string(entry - line_start(frame, entry), ' ');
  std::string text = frame.substr(0, closer);
  for (std::size_t i = 0; i < count; ++i) {
    std::string lines = '\n' + json_text(item(i));
    lines.pop_back();
    text += replace_all(lines, "\n", new_line + "  ");
    text += i + 1 < count ? "," : new_line;
    screen.spill(text);
  }
  screen.print(text.append(frame, closer));
}

void print_json_findings(const Outcome& outcome, const Screen& screen, const Json& more) {
  Json skipped = Json::array();
  for (const Skipped& file : outcome.skipped) {
    skipped.push_back({{"file", outcome.name(file.path)}, {"reason", file.reason}});
  }
  Json oldest = Json::object();
  for (const auto& [product, release] : oldest_releases(*outcome.migration, outcome.changes)) {
    oldest[product] = release.text();
  }
  Json report{{"version", 1},       {"targets", target_names(outcome.setup->selection())},
              {"oldest", oldest},   {"findings", Json::array()},
              {"skipped", skipped}, {"builds", builds_as_json(outcome)}};
  report.update(more);
  print_json(screen, report, "findings", outcome.findings.size(),
             [&](std::size_t i) { return finding_as_json(outcome, outcome.findings[i]); });
}

}  // namespace migrate::cli
