#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "cmd/output/json.hpp"
#include "cmd/output/report.hpp"
#include "cmd/terminal/text.hpp"
#include "transforms/core/text.hpp"
#include "transforms/diff/secrets.hpp"

namespace migrate::cli {
namespace {

std::string_view sarif_level(Level level) {
  if (level == Level::Fix) return "warning";
  return level == Level::Manual ? "error" : "note";
}

Json text_object(std::string_view text) { return {{"text", trim(text)}}; }

Json artifact(std::string_view path) {
  std::string uri;
  for (const char c : path) {
    const bool plain = is_identifier(c) || contains("-./~", {&c, 1});
    uri += plain ? std::string(1, c) : fmt::format("%{:02X}", static_cast<unsigned char>(c));
  }
  return {{"uri", uri}};
}

Json region(Position begin, Position end) {
  return {{"startLine", begin.line},
          {"startColumn", begin.column},
          {"endLine", end.line},
          {"endColumn", end.column}};
}

Json descriptor(const Rule& rule) {
  std::string help = fmt::format("{}\n\n{}\n", markdown_text(rule.why), markdown_text(rule.action));
  if (!rule.example.after.empty()) {
    help += fmt::format("\nBefore:\n\n{}\nAfter:\n\n{}", markdown_fence("", rule.example.before),
                        markdown_fence("", rule.example.after));
  }
  return {{"id", rule.id},
          {"shortDescription", text_object(rule.title)},
          {"fullDescription", text_object(rule.why)},
          {"help", {{"text", trim(rule.action)}, {"markdown", help}}}};
}

class SarifRun {
 public:
  explicit SarifRun(const Outcome& outcome)
      : outcome_(&outcome), secrets_(outcome.setup->masking()) {
    for (const Finding& finding : outcome.findings) {
      const bool is_new = rule_indexes_.try_emplace(finding.rule, rules.size()).second;
      if (is_new) rules.push_back(descriptor(*finding.rule));
    }
  }

  Json result(const Finding& finding) {
    Json place{{"artifactLocation", artifact(finding.path)},
               {"region", region(finding.begin, std::max(finding.begin, finding.end))}};
    Json result{{"ruleId", finding.rule->id},
                {"ruleIndex", rule_indexes_.at(finding.rule)},
                {"level", sarif_level(finding.level)},
                {"message", text_object(Outcome::full_message(finding))},
                {"locations", Json::array({{{"physicalLocation", std::move(place)}}})}};
    if (!is_main(finding)) return result;
    const std::vector<Rewrite> rewrites = outcome_->migration->preview(*finding.change);
    if (std::ranges::none_of(rewrites, [&](const Rewrite& each) { return holds_secret(each); })) {
      result["fixes"] = Json::array({fix(*finding.rule, rewrites)});
    }
    return result;
  }

  Json rules = Json::array();

 private:
  /// A change is all or nothing, so its edits are listed once, at its main finding.
  bool is_main(const Finding& finding) const {
    if (finding.level != Level::Fix) return false;
    const Migration& migration = *outcome_->migration;
    const Finding& main = migration.findings()[migration.changes()[*finding.change].findings[0]];
    return main.path == finding.path && main.begin == finding.begin && main.rule == finding.rule;
  }

  /// A masked fix would be applied with its mask, so there is none.
  bool holds_secret(const Rewrite& rewrite) {
    return secrets_.of(rewrite.before).masked(rewrite.edits) != rewrite.edits;
  }

  Json fix(const Rule& rule, const std::vector<Rewrite>& rewrites) {
    Json files = Json::array();
    for (const Rewrite& rewrite : rewrites) {
      LineIndex& lines = lines_.try_emplace(rewrite.path, rewrite.before).first->second;
      Json replacements = Json::array();
      for (const TextEdit& edit : rewrite.edits) {
        const Position begin = lines.position(edit.span.begin);
        replacements.push_back({{"deletedRegion", region(begin, lines.position(edit.span.end))},
                                {"insertedContent", {{"text", edit.text}}}});
      }
      files.push_back({{"artifactLocation", artifact(rewrite.path)},
                       {"replacements", std::move(replacements)}});
    }
    return {{"description", text_object(rule.title)}, {"artifactChanges", std::move(files)}};
  }

  const Outcome* outcome_;
  std::map<const Rule*, std::size_t> rule_indexes_;
  std::map<std::string_view, LineIndex> lines_;
  diff::SecretsCache secrets_;
};

}  // namespace

void print_sarif_findings(const Outcome& outcome, const Screen& screen) {
  SarifRun run(outcome);
  Json driver{{"name", "karmada-migrate"}, {"version", PROGRAM_VERSION}, {"rules", run.rules}};
  Json log{{"$schema", "https://json.schemastore.org/sarif-2.1.0.json"}, {"version", "2.1.0"}};
  log["runs"].push_back({{"tool", {{"driver", std::move(driver)}}},
                         {"columnKind", "unicodeCodePoints"},
                         {"results", Json::array()}});
  print_json(screen, log, "results", outcome.findings.size(),
             [&](std::size_t i) { return run.result(outcome.findings[i]); });
}

}  // namespace migrate::cli
