#include <gtest/gtest.h>

#include <string>

#include "tests/support/trial.hpp"
#include "transforms/core/text.hpp"

namespace migrate::test {
namespace {

/// More edits than are rendered at once.
constexpr std::size_t kDocuments = 700;

constexpr std::string_view kControlPlane = R"(apiVersion: controlplane.cluster.x-k8s.io/v1alpha3
kind: KubeadmControlPlane
metadata: {name: NAME}
spec:
  nodeDrainTimeout: 5m  # long jobs
  infrastructureTemplate:
    apiVersion: infrastructure.cluster.x-k8s.io/v1alpha3
    kind: DockerMachineTemplate
    name: NAME
)";

/// The document many times over, with other names and no final line break.
std::string stream_of(std::string_view document) {
  std::string stream;
  for (std::size_t i = 0; i < kDocuments; ++i) {
    stream += "---\n" + replace_all(document, "NAME", "n" + std::to_string(i));
  }
  stream.pop_back();
  return stream;
}

TEST(LongStream, GivesEachDocumentWhatItGetsAlone) {
  const std::string alone = Trial({{"a.yaml", std::string(kControlPlane)}}).result().at("a.yaml");
  ASSERT_TRUE(contains(alone, "machineTemplate:"));
  EXPECT_EQ(Trial({{"a.yaml", stream_of(kControlPlane)}}).result().at("a.yaml"), stream_of(alone));
}

TEST(LongStream, LeavesOnlyTheDocumentThatCannotBeWritten) {
  // Lines cannot be added to YAML in single quotes.
  const std::string quoted =
      "kind: ConfigMap\ndata:\n  a.yaml: '" + replace_all(kControlPlane, "\n", "\n\n    ") + "'\n";
  const Trial alone({{"a.yaml", quoted}});
  ASSERT_FALSE(alone.places(Level::Manual).empty()) << alone.log();
  const std::string stream = stream_of(kControlPlane);
  const std::string migrated = Trial({{"a.yaml", stream}}).result().at("a.yaml");
  EXPECT_EQ(Trial({{"a.yaml", quoted + stream}}).result().at("a.yaml"), quoted + migrated);
}

}  // namespace
}  // namespace migrate::test
