#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>

#include "tests/support/trial.hpp"
#include "transforms/catalog/params.hpp"

namespace migrate::test {
namespace {

constexpr std::string_view kOwnTables = R"(format: 1
product: karmada
release: v1.18
tables:
  programs:
    - {name: fleet-sync, switches: [turbo]}
  installers:
    - {group: fleet.example.com, kind: Fleet, flags: args, sections: {spec.sync: fleet-sync}}
rules:
  - {id: karmada-fleet-sync, title: t, why: w, action: a, shape: command-line, with: )";

/// The files after a run of the user's one rule.
Files after_own_rule(const std::string& with, Files files = {}) {
  const std::string text = std::string(kOwnTables) + with + "}\n";
  Catalog catalog;
  catalog.add({"own.yaml", text});
  return Trial(std::move(files), options_from({"--only", "karmada-fleet-sync"}), catalog).result();
}

TEST(UserFlagRules, ReachTheirOwnProgramInEveryPlace) {
  const std::string pod = "kind: Pod\nspec:\n  containers:\n  - image: a/fleet-sync:1\n    args: ";
  const std::string fleet =
      "apiVersion: fleet.example.com/v1\nkind: Fleet\nmetadata: {name: fleet-sync}\nspec:\n  "
      "sync:\n    args: ";
  const Files result =
      after_own_rule("{programs: fleet-sync, remove: turbo, rename: {old: new}}",
                     {{"run.sh", "fleet-sync --turbo east --old=1\nother --turbo\n"},
                      {"pod.yaml", pod + "[--turbo, --old, '1']\n"},
                      {"fleet.yaml", fleet + "{turbo: true, old: 1}\n"}});
  EXPECT_EQ(result, (Files{{"run.sh", "fleet-sync east --new=1\nother --turbo\n"},
                           {"pod.yaml", pod + "[--new, '1']\n"},
                           {"fleet.yaml", fleet + "{new: 1}\n"}}));
}

TEST(UserFlagRules, MistakesAreNamed) {
  const std::vector<std::pair<std::string, std::string>> mistakes = {
      {"{programs: fleet-snyc, remove: a}", "fleet-sync"},
      {"{remove: a}", "names no programs"},
      {"{programs: fleet-sync}", "neither edits nor reports"},
      {"{programs: fleet-sync, remove: --a}", "without dashes"},
      {"{programs: fleet-sync, rename: {a: --b}}", "without dashes"},
      {"{programs: fleet-sync, remove: a, from: v1.4}", "range of releases"},
      {"{programs: fleet-sync, remove: a, when: [{is: x}]}", "needs flag"},
      {"{programs: fleet-sync, remove: a, when: [{flag: a, at_least: many}]}", "a number"},
      {"{programs: fleet-sync, items: {flag: a}}", "needs add, remove or locked"},
      {"{programs: fleet-sync, report: loudly}", "one of manual, note"},
  };
  for (const auto& mistake : mistakes) {
    EXPECT_THAT([&] { after_own_rule(mistake.first); },
                testing::ThrowsMessage<CatalogError>(testing::AllOf(
                    testing::StartsWith("own.yaml:"), testing::HasSubstr(mistake.second))))
        << mistake.first;
  }
}

}  // namespace
}  // namespace migrate::test
