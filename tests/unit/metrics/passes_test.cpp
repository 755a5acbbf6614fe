#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>

#include "tests/support/trial.hpp"
#include "transforms/catalog/params.hpp"

namespace migrate::test {
namespace {

TEST(MetricChanges, ARecordingRuleAndItsUsersAreOneChange) {
  const Trial run({
      {"a.yml", "record: nodes:sum\nexpr: sum by (cluster_name) (cluster_node_number)\n"},
      {"b.yml", "expr: nodes:sum{cluster_name=\"a\"}\n"},
      {"c.yml", "expr: cluster_node_number{cluster_name=\"a\"}\n"},
  });
  ASSERT_EQ(run.migration().changes().size(), 2U) << run.log();
  const Files result = run.result_of({0});
  EXPECT_THAT(result.at("a.yml"), testing::HasSubstr("member_cluster"));
  EXPECT_THAT(result.at("b.yml"), testing::HasSubstr("member_cluster"));
  EXPECT_THAT(result.at("c.yml"), testing::HasSubstr("cluster_name"));
}

TEST(MetricChanges, TwoRulesInOneQueryApplyAloneOrTogether) {
  const auto query = [](const std::string& first, const std::string& second) {
    return Files{{"a.yml", "expr: sum by (" + first + ") (create_resource_to_cluster) and on () " +
                               "cluster_ready_state{" + second + "=\"a\"}\n"}};
  };
  const Trial run(query("cluster", "cluster_name"));
  ASSERT_EQ(run.migration().changes().size(), 2U) << run.log();
  EXPECT_EQ(run.result_of({0}), query("member_cluster", "cluster_name"));
  EXPECT_EQ(run.result_of({1}), query("cluster", "member_cluster"));
  EXPECT_EQ(run.result(), query("member_cluster", "member_cluster"));
}

TEST(MetricRules, RefuseMistakes) {
  const auto run_rule = [](const std::string& shape, const std::string& with) {
    const std::string text =
        "format: 1\nproduct: karmada\nrelease: v1.18\nrules:\n"
        "  - {id: karmada-mine, title: t, why: w, action: a, shape: " +
        shape + ", with: " + with + "}\n";
    Catalog catalog;
    catalog.add({"mine.yaml", text});
    const Trial run({}, {}, catalog);
  };
  const std::string series = "series: [{metrics: [m], labels: [l]}]";
  EXPECT_NO_THROW(run_rule("rename-metric-label", "{metrics: [m], label: a, to: b}"));
  EXPECT_THROW(run_rule("rename-metric-label", "{label: a, to: b}"), CatalogError);
  EXPECT_THROW(run_rule("rename-metric-label", "{metrics: [m], label: a, to: a}"), CatalogError);
  EXPECT_THROW(run_rule("report-metric-use", "{metrics: ['a*b'], message: m}"), CatalogError);
  EXPECT_THROW(run_rule("report-metric-use", "{metrics: [m]}"), CatalogError);
  EXPECT_THROW(run_rule("map-metric-value", "{" + series + ", values: {a: b}, rewrite: ['==']}"),
               CatalogError);
  EXPECT_THROW(run_rule("map-metric-value", "{" + series + ", values: {a: null}, rewrite: ['=']}"),
               CatalogError);
}

}  // namespace
}  // namespace migrate::test
