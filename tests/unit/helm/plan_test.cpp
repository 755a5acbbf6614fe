#include "transforms/plan/plan.hpp"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <random>

#include "tests/support/cases.hpp"

namespace migrate::test {
namespace {

std::vector<ProductPlan> plan_for(const Files& files, Options options) {
  std::vector<File> stored;
  for (const auto& [path, text] : files) stored.push_back({.path = path, .bytes = text});
  MemoryRepository repository(std::move(stored));
  return make_plan(Selection(built_in_catalog(), std::move(options)), repository);
}

std::string route_of(const Files& files, const std::vector<std::string>& words) {
  std::string route;
  for (const ProductPlan& plan : plan_for(files, options_from(words))) {
    for (const Stop& stop : plan.stops)
      route += stop.is_upgrade() ? stop.install.text() + " " : "none ";
  }
  return route;
}

/// Runs each step as its `rewrite` command would.
Files follow(const std::vector<ProductPlan>& plans, Files files) {
  for (const ProductPlan& plan : plans) {
    for (const Stop& stop : plan.stops) {
      for (const Tasks* step : {&stop.before, &stop.after}) {
        Options options{.to = {{std::string(plan.product->name), stop.to}},
                        .unsafe = Unsafe::Apply};
        if (plan.start()) options.from.emplace(plan.product->name, *plan.start());
        for (const Task& task : *step) options.only.emplace_back(task.rule->id);
        if (!step->empty()) files = Trial(files, options).result();
      }
    }
  }
  return files;
}

TEST(Plan, KarmadaGoesOneMinorAtATime) {
  EXPECT_EQ(route_of({{"a.sh", "helm upgrade k charts/karmada --version 1.15.x"}}, {}),
            "v1.16.8 v1.17.5 v1.18.2 ");
  EXPECT_EQ(route_of({}, {"--from", "karmada=v1.17.1"}), "v1.18.2 ");
  EXPECT_EQ(route_of({}, {"--from", "karmada=v1.18.0"}), "none ");
  EXPECT_EQ(route_of({}, {}), "");
}

TEST(Plan, TheOperatorChartStopsAtALatePatch) {
  const std::string command = "helm upgrade k charts/karmada-operator --version ";
  EXPECT_EQ(route_of({{"a.sh", command + "v1.17.2"}}, {}), "v1.17.5 v1.18.2 ");
  EXPECT_EQ(route_of({{"a.sh", command + "v1.17.3"}}, {}), "v1.18.2 ");
}

TEST(Plan, ClusterApiGoesThreeMinorsAtMost) {
  EXPECT_EQ(route_of({}, {"--from", "capi=v0.3.25"}), "v1.0.5 ");
  EXPECT_EQ(route_of({}, {"--from", "capi=v0.3.25", "--to", "capi=v1beta2"}),
            "v1.1.6 v1.4.9 v1.7.9 v1.10.10 v1.11.11 ");
  EXPECT_EQ(route_of({{"Makefile", "CLUSTERCTL_VERSION := v1.6.3\n"}}, {}), "none ");
}

TEST(Plan, SortsFixesAndKeepsOriginalLines) {
  const std::vector<ProductPlan> plans = plan_for(
      {{"a.yaml",
        "containers:\n- name: a\n  image: karmada/karmada-controller-manager:v1.10.2\n  command:\n"
        "  - /bin/karmada-controller-manager\n  - --bind-address=0.0.0.0\n  - --secure-port=10357\n"
        "  - --cluster-lease-duration=1m\n  - --v=2\n"},
       {"b.sh", "helm upgrade k charts/karmada --version v1.12.0 --reuse-values\n"}},
      {.only = {"karmada-address-flags", "karmada-lease-flags", "karmada-reuse-values"}});
  ASSERT_EQ(plans.size(), 1);
  EXPECT_FALSE(plans[0].pins.at(0).disagrees);
  EXPECT_TRUE(plans[0].pins.at(1).disagrees);
  std::string steps;
  for (const Stop& stop : plans[0].stops) {
    for (const auto& [name, tasks] :
         {std::pair{"before", &stop.before}, {"after", &stop.after}, {"person", &stop.person}}) {
      for (const Task& task : *tasks) {
        steps += fmt::format("{} {} {}:{}\n", stop.to.text(), name, task.rule->id,
                             task.items.at(0).place.line);
      }
    }
  }
  EXPECT_EQ(steps,
            "v1.11 after karmada-address-flags:6\nv1.17 before karmada-lease-flags:8\nv1.17 person "
            "karmada-reuse-values:1\n");
}

/// Repositories are drawn from the examples of the rules that have a fix.
TEST(Plan, StopByStopGivesTheSameDataAsOneJump) {
  std::vector<const Example*> examples;
  for (const Rule& rule : built_in_catalog().rules()) {
    if (!rule.example.after.empty()) examples.push_back(&rule.example);
  }
  std::size_t changed = 0;
  for (unsigned seed = 0; seed < 6; ++seed) {
    std::mt19937 random(seed);
    Files files;
    for (std::size_t i = 0; i < examples.size(); ++i) {
      if (random() % 2 == 0)
        files.emplace(fmt::format("{}/{}", i, examples[i]->file), examples[i]->before);
    }
    const auto from = static_cast<int>(seed % 3 == 0 ? 0 : random() % 18);
    const Options options{
        .to = {{"karmada", {1, 18 + static_cast<int>(random() % 2)}},
               {"capi", {1, seed % 2 == 0 ? 0 : 11}}},
        .from = {{"karmada", {1, from}}, {"capi", {0, 3 + static_cast<int>(random() % 2)}}},
        .unsafe = Unsafe::Apply};
    const Files jumped = Trial(files, options).result();
    for (const auto& [path, text] : follow(plan_for(files, options), files)) {
      const bool is_data = is_data_file(path) && !as_data(text).empty();
      EXPECT_EQ(is_data ? as_data(text) : text,
                is_data ? as_data(jumped.at(path)) : jumped.at(path))
          << "seed " << seed << ", from v1." << from << ", given\n"
          << files.at(path);
      changed += text == files.at(path) ? 0 : 1;
    }
  }
  EXPECT_GT(changed, 50);
}

}  // namespace
}  // namespace migrate::test
