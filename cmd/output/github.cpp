#include <fmt/format.h>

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

}  // namespace

void print_github_findings(const Outcome& outcome, const Screen& screen) {
  std::string text;
  for (const Finding& finding : outcome.findings) {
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
