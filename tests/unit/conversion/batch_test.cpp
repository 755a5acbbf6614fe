#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>

#include "tests/support/trial.hpp"

namespace migrate::test {
namespace {

constexpr std::size_t kFillers = 700;

std::string object(const std::string& group, const std::string& kind, const std::string& name) {
  return "apiVersion: " + group + "cluster.x-k8s.io/v1alpha3\nkind: " + kind +
         "\nmetadata: {name: " + name + "}\n";
}

/// Adds enough unrelated objects, between the folders `a` and `z`, to fill several batches.
Files far_apart(Files files) {
  for (std::size_t i = 0; i < kFillers; ++i) {
    const std::string name = "m" + std::to_string(i);
    files[name + ".yaml"] = object("", "Cluster", name);
  }
  return files;
}

TEST(Batches, KeepAnObjectAndItsDistantPatchInOneChange) {
  const Trial run(far_apart({
      {"a/cluster.yaml", object("", "Cluster", "shop")},
      {"a/kustomization.yaml", "resources: [cluster.yaml]\n"},
      {"z/kustomization.yaml", "resources: [../a]\npatches: [{path: patch.yaml}]\n"},
      {"z/patch.yaml", object("", "Cluster", "shop")},
  }));
  ASSERT_EQ(run.migration().changes().size(), kFillers + 1);
  const Files result = run.result_of({0});
  EXPECT_THAT(result.at("a/cluster.yaml"), testing::HasSubstr("v1beta1"));
  EXPECT_THAT(result.at("z/patch.yaml"), testing::HasSubstr("v1beta1"));
  EXPECT_THAT(result.at("m0.yaml"), testing::HasSubstr("v1alpha3"));
}

TEST(Batches, LetADistantPatchHoldItsBaseBack) {
  const Trial run(far_apart({
      {"a/cluster.yaml", object("", "Cluster", "shop")},
      {"a/kustomization.yaml", "resources: [cluster.yaml]\n"},
      {"z/kustomization.yaml", "resources: [../a]\npatches: [{path: patch.yaml}]\n"},
      {"z/patch.yaml", object("", "Cluster", "shop") + "spec: [unclosed\n"},
  }));
  const Files result = run.result();
  EXPECT_THAT(result.at("a/cluster.yaml"), testing::HasSubstr("v1alpha3"));
  EXPECT_THAT(result.at("m0.yaml"), testing::HasSubstr("v1beta1"));
  EXPECT_THAT(run.places(Level::Manual), testing::Contains("a/cluster.yaml:1"));
}

}  // namespace
}  // namespace migrate::test
