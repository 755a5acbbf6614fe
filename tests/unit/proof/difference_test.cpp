#include "transforms/proof/difference.hpp"

#include <gmock/gmock.h>

#include "transforms/proof/build.hpp"

namespace migrate::proof {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

std::string pod(std::string_view spec, std::string_view name = "a") {
  return "---\nkind: Pod\nmetadata: {name: " + std::string(name) + "}\nspec: " + std::string(spec) +
         '\n';
}

std::vector<std::string> effects(const std::string& wanted, const std::string& found) {
  std::vector<std::string> all;
  for (const Difference& difference :
       differences(split_documents(wanted), split_documents(found), Masking::Files)) {
    all.push_back(difference.effect);
  }
  return all;
}

TEST(Differences, IgnoreOrderNullsQuotesAndLayout) {
  EXPECT_THAT(effects(pod("{a: x, b: 2}") + pod("{}", "b"),
                      pod("{}", "b") + pod("{b: 2, a: 'x', c: null}")),
              IsEmpty());
  EXPECT_THAT(effects(pod("[--v=2, --a]"), pod("[--a, --v=2]")), IsEmpty());
  EXPECT_THAT(effects(pod(R"("a: 1\nb: 2\n")"), pod(R"('{"b": 2, "a": 1}')")), IsEmpty());
}

TEST(Differences, IgnoreTheOrderOfFlagsUnlessItChangesTheirMeaning) {
  EXPECT_THAT(effects(pod("[run, --b, --a=1]"), pod("[run, --a=1, --b]")), IsEmpty());
  EXPECT_THAT(effects(pod("[--a=1, --b, x]"), pod("[--b, --a=1, x]")), testing::SizeIs(2));
  EXPECT_THAT(effects(pod("[--a=1, --a=2]"), pod("[--a=2, --a=1]")), testing::SizeIs(2));
  EXPECT_THAT(effects(pod("[--a=1, --, x]"), pod("[--, --a=1, x]")), testing::SizeIs(2));
}

TEST(Differences, NameTheItemThatAListLosesOrGains) {
  EXPECT_THAT(effects(pod("[a, b, c]"), pod("[a, c]")),
              ElementsAre("lose `b` at spec[1] of Pod a"));
  EXPECT_THAT(effects(pod("[a]"), pod("[a, null]")),
              ElementsAre("gain `null` at spec[1] of Pod a"));
}

TEST(Differences, CountTypesEmptyMapsAndTheLastLogLevel) {
  EXPECT_THAT(effects(pod("{a: '1'}"), pod("{a: 1}")),
              ElementsAre("have `1` instead of `'1'` at spec.a of Pod a"));
  EXPECT_THAT(effects(pod("{}"), pod("{a: {}}")), ElementsAre("gain spec.a of Pod a"));
  EXPECT_THAT(effects(pod("[--v=2, --v=6]"), pod("[--v=6, --v=2]")), testing::SizeIs(2));
}

TEST(Differences, AllowAVersionVariableToBeWrittenOutInItsGroup) {
  const std::string variable = pod("{apiVersion: 'a.io/${VERSION}'}");
  EXPECT_THAT(effects(variable, pod("{apiVersion: a.io/v2}")), testing::IsEmpty());
  EXPECT_THAT(effects(variable, pod("{apiVersion: b.io/v2}")), testing::SizeIs(1));
}

TEST(Differences, NameWholeObjects) {
  EXPECT_THAT(effects(pod("{}") + pod("{}", "b"), pod("{}")), ElementsAre("lose Pod b"));
  EXPECT_THAT(effects(pod("{}"), pod("{}") + pod("{}")), ElementsAre("gain Pod a"));
}

TEST(CauseOfFailure, EndsBeforeTheFirstValue) {
  EXPECT_EQ(cause_of_failure("# Warning: old\nError: literal sources [a=b]: invalid\n"),
            "literal sources");
  EXPECT_EQ(cause_of_failure("Error: execution error at (a.yaml:1:3): hunter2\n"),
            "execution error at (a.yaml:1:3)");
}

}  // namespace
}  // namespace migrate::proof
