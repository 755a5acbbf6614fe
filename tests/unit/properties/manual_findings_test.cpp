#include <gmock/gmock.h>

#include <algorithm>
#include <cstddef>
#include <optional>

#include "tests/support/cases.hpp"

namespace migrate::test {
namespace {

/// Where the finding starts after the rewrite. Empty if an edit touches it.
std::optional<std::size_t> offset_after(const Finding& finding, const Migration& migration) {
  std::size_t offset = finding.span.begin;
  for (const Rewrite& rewrite : migration.rewrites()) {
    if (rewrite.path != finding.path) continue;
    for (const TextEdit& edit : rewrite.edits) {
      if (edit.span.begin >= finding.span.end) break;
      if (edit.span.end > finding.span.begin) return std::nullopt;
      offset += edit.text.size() - edit.span.size();
    }
  }
  return offset;
}

// Otherwise `rewrite` followed by `check` would pass a repository that still needs a person.
TEST(ManualFindingsProperty, SurviveARewriteThatLeavesTheirCause) {
  for (const Case& c : all_cases()) {
    if (c.given == c.want) continue;
    const Trial run(c.given, c.options());
    if (run.places(Level::Manual).empty()) continue;
    const Trial again(run.result(), c.options());
    for (const Finding& before : run.migration().findings()) {
      const std::optional<std::size_t> offset = offset_after(before, run.migration());
      if (before.level != Level::Manual || !offset) continue;
      const auto is_same = [&](const Finding& after) {
        return after.level == Level::Manual && after.path == before.path &&
               after.span.begin == *offset;
      };
      EXPECT_TRUE(std::ranges::any_of(again.migration().findings(), is_same))
          << c.name << ": " << before.rule->id << " at " << before.path << ':' << before.begin.line
          << " is gone from\n"
          << again.log();
    }
  }
}

}  // namespace
}  // namespace migrate::test
