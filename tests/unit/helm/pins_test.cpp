#include <fmt/format.h>
#include <gtest/gtest.h>

#include "tests/support/trial.hpp"
#include "transforms/core/version_range.hpp"

namespace migrate::test {
namespace {

using Lines = std::vector<std::string>;

Lines pins_in(Files files) {
  const Trial trial(std::move(files));
  Lines found;
  for (const Pin& pin : trial.migration().pins()) {
    const Source& source = *pin.where.source;
    found.push_back(fmt::format("{}:{} {} {}", source.path(),
                                LineIndex(source.text()).position(pin.where.span.begin).line,
                                pin.what, pin.text));
  }
  return found;
}

TEST(VersionRange, KnowsItsEnds) {
  struct Row {
    std::string_view text;
    Version lowest;
    Version reached;
    Version missed;
  };
  for (const Row& row :
       std::vector<Row>{{"v1.17.5", {1, 17, 5}, {1, 17, 5}, {1, 17, 6}},
                        {"1.8.x", {1, 8}, {1, 8, 9}, {1, 9}},
                        {"~1.16.2", {1, 16, 2}, {1, 16, 9}, {1, 17}},
                        {"^1.16", {1, 16}, {1, 30}, {2}},
                        {">= 1.16.0, < 1.18", {1, 16}, {1, 17, 9}, {1, 18}},
                        {">1.16 <=1.17", {1, 17}, {1, 17, 9}, {1, 18}},
                        {"1.15 - 1.16 || 1.12.3", {1, 12, 3}, {1, 16, 9}, {1, 17}}}) {
    const std::optional<VersionRange> range = VersionRange::parse(row.text);
    ASSERT_TRUE(range) << row.text;
    EXPECT_EQ(range->lowest(), row.lowest) << row.text;
    EXPECT_TRUE(range->reaches(row.reached)) << row.text;
    EXPECT_FALSE(range->reaches(row.missed)) << row.text;
  }
  for (const std::string_view text : {"", "master", "${V}", ">=", "1.2.3.4", "99999999999"}) {
    EXPECT_FALSE(VersionRange::parse(text)) << text;
  }
}

TEST(Pins, AreFoundInEveryKindOfPlace) {
  EXPECT_EQ(
      pins_in(
          {{"a.tf",
            "variable \"v\" {\n  default = \"1.9.0\"\n}\nresource \"helm_release\" \"k\" {\n"
            "  chart = \"karmada\"\n  version = var.v\n}\n"},
           {"b.yaml", "containers: [{image: hub/karmada-agent:v1.9.1}]\n"},
           {"c.yaml",
            "apiVersion: operator.karmada.io/v1alpha1\nkind: Karmada\nspec:\n  components:\n"
            "    karmadaAPIServer: {imageTag: v1.31.3}\n    karmadaWebhook: {imageTag: v1.9.2}\n"},
           {"d.sh",
            "helm install k oci://docker.io/karmada/karmada-operator\n"
            "helm install k karmada-chart-v1.9.3.tgz --set agent.image.tag=v1.9.4\n"},
           {"go.mod",
            "module a\nrequire (\n\tsigs.k8s.io/cluster-api v1.0.5\n"
            "\tsigs.k8s.io/cluster-api-provider-aws v1.1.0\n)\n"},
           {"kustomization.yaml",
            "images: [{name: docker.io/karmada/karmada-search, newTag: v1.9.5}]\n"}}),
      (Lines{"a.tf:2 chart karmada 1.9.0", "b.yaml:1 image karmada-agent v1.9.1",
             "c.yaml:6 Karmada object v1.9.2", "d.sh:1 chart karmada-operator ",
             "d.sh:2 chart karmada v1.9.3", "d.sh:2 value agent.image.tag v1.9.4",
             "go.mod:3 module sigs.k8s.io/cluster-api v1.0.5",
             "kustomization.yaml:1 image karmada-search v1.9.5"}));
}

TEST(Pins, AreNotFoundInCommentsProseOrPorts) {
  EXPECT_EQ(
      pins_in({{"a.yaml",
                "# image: karmada/karmada-agent:v1.2.0\nkarmada-webhook: {}\n"
                "targets: [\"karmada-scheduler:10351\"]\n"},
               {"index.yaml", "entries: [karmada-io/karmada/releases/download/v1.2.0/a.tgz]\n"},
               {"b.md", "We once ran karmada/karmada-agent:v1.2.0.\n"},
               {"vendor/c.yaml", "image: karmada/karmada-agent:v1.2.0\n"}}),
      Lines{});
}

TEST(Pins, TheOldestExactOneIsTheRunningRelease) {
  const auto running = [](std::string_view second, Options options = {}) {
    const Trial trial(
        {{"a.yaml", "image: hub/karmada-agent:v1.9.4\n"},
         {"a.md", "Run `docker pull hub/karmada-agent:v1.2.0`.\n"},
         {"b.sh", fmt::format("helm upgrade k charts/karmada --version '{}'\n", second)}},
        std::move(options));
    return trial.migration().selection().running("karmada");
  };
  EXPECT_EQ(running("v1.9.1"), (Version{1, 9, 1}));
  EXPECT_EQ(running("v1.10.0"), (Version{1, 9, 4}));
  EXPECT_EQ(running("1.8.x"), (Version{1, 8}));
  EXPECT_EQ(running(">=1.4"), (Version{1, 9, 4}));
  EXPECT_EQ(running("v1.9.1", {.from = {{"karmada", {1, 12}}}}), (Version{1, 12}));
}

TEST(Pins, TurnOnReportsButNeverAnOldDefault) {
  const auto run = [](std::string_view release, std::vector<std::string> words) {
    words.insert(words.end(),
                 {"--only", "karmada-ctl-addons-force", "--only", "karmada-failover-default"});
    const Trial trial({{"a.sh", fmt::format("KARMADA_VERSION={}\nkarmadactl addons disable all\n"
                                            "karmada-controller-manager --v=2\n",
                                            release)}},
                      options_from(words));
    return std::pair(trial.places(Level::Fix), trial.places(Level::Manual));
  };
  EXPECT_EQ(run("v1.5.0", {}), std::pair(Lines{}, Lines{"a.sh:3"}));
  EXPECT_EQ(run("v1.18.2", {}), std::pair(Lines{}, Lines{}));
  EXPECT_EQ(run("v1.5.0", {"--pins"}), std::pair(Lines{}, Lines{"a.sh:2", "a.sh:3"}));
  EXPECT_EQ(run("v1.18.2", {"--from", "karmada=v1.5.0"}),
            std::pair(Lines{"a.sh:2"}, Lines{"a.sh:3"}));
}

TEST(Pins, ThatAreRaisedAlreadyHideNoFix) {
  const Trial trial(Files{{"a.sh",
                           "KARMADA_VERSION=v1.18.2\nkarmada-scheduler --v=4\n"
                           "karmadactl init --etcd-init-image=alpine\n"}});
  EXPECT_EQ(trial.places(Level::Fix), (Lines{"a.sh:2", "a.sh:3"}));
}

}  // namespace
}  // namespace migrate::test
