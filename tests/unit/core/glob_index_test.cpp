#include "transforms/core/glob_index.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

namespace migrate {
namespace {

TEST(GlobIndex, ThousandsOfAlikePatternsGiveFewCandidates) {
  for (const char* form : {"clusters/prod/{}.yaml", "**/prod/{}.*", "/clusters/*/{}.yam?"}) {
    GlobIndex index;
    for (std::size_t i = 0; i < 3000; ++i) index.add(fmt::format(fmt::runtime(form), i), i);
    const std::vector<std::size_t> found = index.candidates("clusters/prod/1234.yaml");
    EXPECT_THAT(found, testing::Contains(1234)) << form;
    EXPECT_LT(found.size(), 100) << form;
  }
}

TEST(GlobIndex, APatternWithoutPlainTextIsAlwaysACandidate) {
  GlobIndex index;
  index.add("[ab]*", 0);
  index.add("other/", 1);
  index.add("**/", 2);
  EXPECT_THAT(index.candidates("a/b"), testing::ElementsAre(0, 2));
}

}  // namespace
}  // namespace migrate
