#include <gmock/gmock.h>

#include "transforms/syntax/go/alignment.hpp"

namespace migrate::test {
namespace {

TEST(GoAlignment, StopsAtACommentAboveTheFirstToken) {
  const go::Tokens tokens("// above\nname // beside\n");
  EXPECT_THAT(go::realign(tokens, {{tokens.span(0), "longer"}}), testing::IsEmpty());
}

}  // namespace
}  // namespace migrate::test
