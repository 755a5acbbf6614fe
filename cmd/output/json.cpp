#include "cmd/output/json.hpp"

#include "cmd/output/releases.hpp"
#include "cmd/output/report.hpp"

namespace migrate::cli {

std::string json_findings(const Outcome& outcome) {
  Json findings = Json::array();
  for (const Finding& finding : outcome.findings) {
    Json& entry = findings.emplace_back();
    entry["rule"] = finding.rule->id;
    entry["level"] = level_name(finding.level);
    entry["file"] = outcome.name(finding.path);
    entry["line"] = finding.begin.line;
    entry["column"] = finding.begin.column;
    entry["message"] = Outcome::full_message(finding);
    if (finding.change) entry["change"] = *finding.change + 1;
  }
  Json skipped = Json::array();
  for (const Skipped& file : outcome.skipped) {
    skipped.push_back({{"file", outcome.name(file.path)}, {"reason", file.reason}});
  }
  Json oldest = Json::object();
  for (const auto& [product, release] : oldest_releases(*outcome.migration, outcome.changes)) {
    oldest[product] = release.text();
  }
  Json report{{"version", 1},
              {"targets", target_names(outcome.setup->selection())},
              {"oldest", oldest},
              {"findings", nullptr},
              {"skipped", skipped}};
  report["findings"] = std::move(findings);
  return json_text(report);
}

}  // namespace migrate::cli
