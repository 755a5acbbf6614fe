#include "transforms/plan/plan.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <array>

#include "tests/support/dice.hpp"
#include "tests/support/trial.hpp"
#include "transforms/core/text.hpp"
#include "transforms/plan/steps.hpp"
#include "transforms/plan/working_copy.hpp"

namespace migrate::test {
namespace {

using testing::ElementsAre;

MemoryRepository repository_of(const Files& files) {
  std::vector<File> stored;
  for (const auto& [path, text] : files) stored.push_back({.path = path, .bytes = text});
  return MemoryRepository(std::move(stored));
}

Plan plan_for(const Files& files, Options options) {
  MemoryRepository repository = repository_of(files);
  return make_plan(Selection(built_in_catalog(), std::move(options)), repository);
}

std::string route_of(const Files& files, const std::vector<std::string>& words) {
  std::string route;
  for (const ProductPlan& plan : plan_for(files, options_from(words)).products) {
    for (const Stop& stop : plan.stops)
      route += stop.is_upgrade() ? stop.install.text() + " " : "none ";
  }
  return route;
}

/// When each fix and manual finding is dealt with.
std::vector<std::string> schedule_of(const Files& files, const std::vector<std::string>& words) {
  constexpr std::array kPhases{"before", "with", "after"};
  const Plan whole = plan_for(files, options_from(words));
  const ProductPlan& plan = whole.products.at(0);
  std::vector<std::string> schedule;
  for (const auto& [key, tasks] : plan.all_tasks) {
    const auto& [slot, level] = key;
    for (const Task& task : level == Level::Note ? Tasks{} : tasks) {
      schedule.push_back(fmt::format(
          "{} {}: {}:{}", kPhases.at(static_cast<std::size_t>(slot.phase)),
          plan.stops.at(slot.stop).to.text(), task.rule->id, task.items.at(0).place.line));
    }
  }
  return schedule;
}

TEST(Plan, KarmadaGoesOneMinorAtATime) {
  EXPECT_EQ(route_of({{"a.sh", "helm upgrade k charts/karmada --version 1.15.x"}}, {}),
            "v1.16.8 v1.17.5 v1.18.2 ");
  EXPECT_EQ(route_of({{"a.sh", "helm upgrade k charts/karmada --version '>=1.17'"}}, {}),
            "v1.18.2 ");
  EXPECT_EQ(route_of({}, {"--from", "karmada=v1.17.1"}), "v1.18.2 ");
  EXPECT_EQ(route_of({}, {"--from", "karmada=v1.18.0"}), "none ");
  EXPECT_EQ(route_of({}, {}), "");
}

TEST(Plan, TheOperatorChartStopsAtALatePatch) {
  const std::string command = "helm upgrade k charts/karmada-operator --version ";
  EXPECT_EQ(route_of({{"a.sh", command + "v1.17.2"}}, {}), "v1.17.5 v1.18.2 ");
  EXPECT_EQ(route_of({{"a.sh", command + "v1.17.3"}}, {}), "v1.18.2 ");
  EXPECT_EQ(route_of({{"a.sh", command + "v1.17.2"}}, {"--to", "karmada=v1.17.4"}), "v1.17.4 ");
}

TEST(Plan, ClusterApiGoesThreeMinorsAtMost) {
  EXPECT_EQ(route_of({}, {"--from", "capi=v0.3.25"}), "v1.0.5 ");
  EXPECT_EQ(route_of({}, {"--from", "capi=v0.3.25", "--to", "capi=v1beta2"}),
            "v1.1.6 v1.4.9 v1.7.9 v1.10.10 v1.11.11 ");
  EXPECT_EQ(route_of({{"Makefile", "CLUSTERCTL_VERSION := v1.6.3\n"}}, {}), "none ");
}

TEST(Plan, ARemarkIsMadeAtTheOneStopThatItConcerns) {
  const auto stops_with = [](std::string_view word, const std::string& from) {
    std::string stops;
    const Plan plan = plan_for({}, options_from({"--from", from}));
    for (const Stop& stop : plan.products.at(0).stops) {
      for (const std::string_view remark : stop.remarks)
        stops += contains(remark, word) ? stop.install.text() + " " : "";
    }
    return stops;
  };
  EXPECT_EQ(stops_with("Failover", "karmada=v1.7.0"), "v1.9.10 ");
  EXPECT_EQ(stops_with("Failover", "karmada=v1.10.3"), "v1.11.9 ");
  EXPECT_EQ(stops_with("Failover", "karmada=v1.10.8"), "");
  EXPECT_EQ(stops_with("two leaders", "capi=v0.3.25"), "v1.0.5 ");
  EXPECT_EQ(stops_with("two leaders", "capi=v0.4.8"), "");
}

TEST(Plan, AFixWaitsWhileTheRunningReleaseMayNoticeIt) {
  const Files files{{"a.sh",
                     "karmada-controller-manager --bind-address=0.0.0.0 --secure-port=10357\n"
                     "karmadactl init --etcd-init-image=alpine\n"
                     "karmadactl promote deployment a -c one\n"}};
  const auto schedule = [&](const std::string& from) {
    return schedule_of(files, {"--from", from, "--only", "karmada-address-flags", "--only",
                               "karmada-etcd-init-image", "--only", "karmada-ctl-promote-cluster"});
  };
  EXPECT_THAT(schedule("karmada=v1.2.0"), ElementsAre("with v1.3: karmada-ctl-promote-cluster:3",
                                                      "with v1.11: karmada-address-flags:1",
                                                      "with v1.16: karmada-etcd-init-image:2"));
  EXPECT_THAT(schedule("karmada=v1.16.0"),
              ElementsAre("before v1.17: karmada-address-flags:1",
                          "before v1.17: karmada-etcd-init-image:2",
                          "before v1.17: karmada-ctl-promote-cluster:3"));
}

TEST(Plan, AChangeInAPatchReleaseCountsAtThatPatch) {
  const Rule rule{.breaks = {1, 11, 4}, .backports = {{1, 9, 10}, {1, 10, 8}}};
  EXPECT_FALSE(is_due_at(rule, {1, 9, 9}));
  EXPECT_TRUE(is_due_at(rule, {1, 9}));
  EXPECT_FALSE(is_due_at(rule, {1, 11, 3}));
  const auto stop_from = [&](Version from) {
    const auto route = find_route(Upgrades(built_in_catalog(), "karmada"), from, {1, 18}, {});
    return route.at(slot_of(rule, route).stop).install.text();
  };
  EXPECT_EQ(stop_from({1, 7, 0}), "v1.9.10");
  EXPECT_EQ(stop_from({1, 10, 3}), "v1.11.9");
}

void expect_no_fix_withheld_too_early(const Migration& step, const Migration& whole) {
  for (const Finding& finding : step.findings()) {
    if (finding.level != Level::Manual || !contains(finding.message, "left as it is")) continue;
    const auto is_same = [&](const Finding& other) {
      return other.level == Level::Manual && other.rule == finding.rule &&
             other.path == finding.path;
    };
    EXPECT_TRUE(std::ranges::any_of(whole.findings(), is_same))
        << finding.path << ": " << finding.message.view();
  }
}

/// Repositories are drawn from the examples of the rules that have a fix.
class PlanProperty : public testing::TestWithParam<std::size_t> {
 protected:
  PlanProperty() {
    Dice dice(GetParam());
    const auto from = static_cast<int>(GetParam() % 3 == 0 ? 0 : dice.below(18));
    const Version capi{0, 3 + static_cast<int>(dice.below(2)), 1};
    options = {.to = {{"karmada", {1, 18}}, {"capi", {1, GetParam() % 2 == 0 ? 0 : 11}}},
               .from = {{"karmada", {1, from}}, {"capi", capi}},
               .unsafe = Unsafe::Apply,
               .pins = true};
    files = {{"pins.sh", fmt::format("helm upgrade k charts/karmada --version v1.{}.0\n"
                                     "clusterctl init --core cluster-api:{}\n",
                                     from, capi.text())}};
    for (const Rule& rule : built_in_catalog().rules()) {
      if (!rule.example.after.empty() && dice.one_in(3))
        files.emplace(fmt::format("{}/{}", rule.id, rule.example.file), rule.example.before);
    }
  }

  void expect_result_of_one_rewrite(const Files& result) const {
    const Files at_once = Trial(files, options).result();
    std::size_t changed = 0;
    for (const auto& [path, text] : result) {
      EXPECT_EQ(text, at_once.at(path))
          << "from " << options.from.at("karmada").text() << ", given\n"
          << files.at(path);
      changed += text == files.at(path) ? 0 : 1;
    }
    EXPECT_GT(changed, 5);
  }

  Files files;
  Options options;
};

TEST_P(PlanProperty, TheStepsLeaveNoFixPendingAndEndAsOneRewriteDoes) {
  MemoryRepository original = repository_of(files);
  WorkingCopy copy(original);
  const Trial at_once(files, options);
  Files now = files;
  const Plan plan = plan_for(files, options);
  for (const PlanStep& step : steps_of(plan)) {
    const Migration migration(step.selection, copy);
    for (const Rewrite& rewrite : migration.rewrites()) {
      copy.apply(rewrite);
      now[std::string(rewrite.path)] = rewrite.stored_after();
    }
    expect_no_fix_withheld_too_early(migration, at_once.migration());
    if (step.slot.phase != Phase::After) continue;
    const std::string product(step.product->product->name);
    const Trial check(now, {.to = {{product, step.stop().to}},
                            .from = options.from,
                            .skip = {product == "capi" ? "karmada-*" : "capi-*"}});
    for (const Change& change : check.migration().changes()) {
      // Such a rule writes what a later release has no use for.
      if (change.rule->until) continue;
      ADD_FAILURE() << change.rule->id << " is pending at " << step.stop().to.text();
    }
  }
  expect_result_of_one_rewrite(now);
}

TEST_P(PlanProperty, ThePrintedCommandsEndAsOneRewriteDoes) {
  Files now = files;
  const Plan plan = plan_for(files, options);
  for (const PlanStep& step : steps_of(plan)) {
    const ProductPlan& product = *step.product;
    Options command = options;
    command.to[std::string(product.product->name)] = step.stop().to;
    command.pins = step.slot.phase == Phase::Upgrade;
    for (const Task& task : product.tasks(step.slot, Level::Fix))
      command.only.emplace_back(task.rule->id);
    if (command.pins && product.raises_pins_at(step.stop()))
      command.only.emplace_back(product.pins_rule->id);
    if (!command.only.empty()) now = Trial(now, command).result();
  }
  expect_result_of_one_rewrite(now);
}

INSTANTIATE_TEST_SUITE_P(Seeds, PlanProperty, testing::Range<std::size_t>(0, 4));

}  // namespace
}  // namespace migrate::test
