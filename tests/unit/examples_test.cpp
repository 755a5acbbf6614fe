#include <gmock/gmock.h>

#include "tests/support/trial.hpp"
#include "transforms/core/text.hpp"
#include "transforms/passes/pin/raise.hpp"

namespace migrate::test {
namespace {

std::vector<std::string> ids_of_rules_with_a_pass() {
  std::vector<std::string> ids;
  for (const Rule& rule : built_in_catalog().rules()) {
    // A test and its fixture are two files, so cases show that shape.
    if (rule.shape != kBuiltIn && rule.shape != "go-test-fixtures") ids.emplace_back(rule.id);
  }
  return ids;
}

/// Runs one rule on one file, from the release before it breaks.
class RuleExample : public testing::TestWithParam<std::string> {
 protected:
  static const Rule& rule() { return *built_in_catalog().find(GetParam()); }
  static Files file_with(std::string_view text) {
    return {{std::string(rule().example.file), std::string(text)}};
  }

  static Options options() {
    if (rule().shape == kPinsShape) return {.only = {GetParam()}, .pins = true};
    const std::string product(rule().product);
    const Version breaks = rule().breaks;
    const Version before =
        breaks.minor > 0 ? Version{breaks.major, breaks.minor - 1} : Version{breaks.major - 1, 4};
    return {.to = {{product, breaks}},
            .from = {{product, before}},
            .only = {GetParam()},
            .unsafe = Unsafe::Apply,
            .pins = rule().with_pins};
  }
};

TEST_P(RuleExample, DoesWhatItShows) {
  const Example& example = rule().example;
  const Trial run(file_with(example.before), options());
  const auto is_own = [](const Finding& finding) { return finding.rule == &rule(); };
  EXPECT_TRUE(std::ranges::any_of(run.migration().findings(), is_own)) << run.log();
  EXPECT_EQ(run.result(), file_with(example.after.empty() ? example.before : example.after))
      << run.log();
  EXPECT_THAT(Trial(run.result(), options()).places(Level::Fix), testing::IsEmpty());
}

TEST_P(RuleExample, LeavesItsNearMissAlone) {
  ASSERT_FALSE(rule().example.keeps.empty());
  EXPECT_EQ(Trial(file_with(rule().example.keeps), options()).log(), "");
}

INSTANTIATE_TEST_SUITE_P(Catalog, RuleExample, testing::ValuesIn(ids_of_rules_with_a_pass()),
                         [](const auto& id) {
                           return replace_all(replace_all(id.param, "-", "_"), ".", "_");
                         });

}  // namespace
}  // namespace migrate::test
