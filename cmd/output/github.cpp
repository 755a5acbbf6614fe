#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <tuple>

#include "cmd/output/report.hpp"
#include "cmd/terminal/text.hpp"
#include "transforms/core/text.hpp"

namespace migrate::cli {
namespace {

std::string annotation_data(std::string_view text) {
  return printable(
      replace_all(replace_all(replace_all(text, "%", "%25"), "\r", "%0D"), "\n", "%0A"));
}

std::string annotation_property(std::string_view text) {
  return replace_all(replace_all(annotation_data(text), ":", "%3A"), ",", "%2C");
}

std::string_view annotation_kind(Level level) {
  if (level == Level::Fix) return "warning";
  return level == Level::Manual ? "error" : "notice";
}

/// GitHub shows only the first ten annotations of each level. So every rule comes once before any
/// comes twice, and within a rule every file.
std::vector<const Finding*> most_telling_first(std::span<const Finding> findings) {
  std::map<std::tuple<Level, const Rule*, std::string_view>, std::size_t> in_file;
  std::map<std::tuple<Level, const Rule*, std::size_t>, std::size_t> in_round;
  std::vector<std::tuple<bool, std::size_t, std::size_t, const Finding*>> ranked;
  for (const Finding& each : findings) {
    const std::size_t round = in_file[{each.level, each.rule, each.path}]++;
    ranked.emplace_back(each.level != Level::Manual, round,
                        in_round[{each.level, each.rule, round}]++, &each);
  }
  std::ranges::sort(ranked);
  std::vector<const Finding*> ordered;
  ordered.reserve(ranked.size());
  for (const auto& each : ranked) ordered.push_back(std::get<const Finding*>(each));
  return ordered;
}

}  // namespace

void print_github_findings(const Outcome& outcome, const Screen& screen) {
  std::string text;
  for (const Finding* next : most_telling_first(outcome.findings)) {
    const Finding& finding = *next;
    std::string place;
    std::string message = Outcome::full_message(finding);
    if (outcome.has_positions) {
      place = fmt::format("file={},line={},col={},", annotation_property(finding.path),
                          finding.begin.line, finding.begin.column);
    } else {
      message = fmt::format("{}: {}", outcome.place(finding), message);
    }
    text += fmt::format("::{} {}title={}::{}\n", annotation_kind(finding.level), place,
                        annotation_property(finding.rule->id), annotation_data(message));
    screen.spill(text);
  }
  screen.print(text);
}

}  // namespace migrate::cli
