#include "transforms/diff/unified.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <random>

#include "transforms/core/text.hpp"
#include "transforms/diff/blocks.hpp"

namespace migrate::diff {
namespace {

using testing::HasSubstr;
using testing::Not;

TextEdit replacing(std::string_view text, std::string_view part, std::string with) {
  return {{text.find(part), text.find(part) + part.size()}, std::move(with)};
}

std::string hunks_for(std::string_view text, std::string_view part, std::string with) {
  return HunkWriter(text, Masking::Files).hunks({replacing(text, part, std::move(with))});
}

TEST(Diff, ShowsThreeLinesAroundAChange) {
  EXPECT_EQ(hunks_for("1\n2\n3\n4\nold\n5\n6\n7\n8\n", "old", "new"),
            "@@ -2,7 +2,7 @@\n 2\n 3\n 4\n-old\n+new\n 5\n 6\n 7\n");
}

TEST(Diff, CountsTheGrowthOfEarlierHunks) {
  const std::string text = "a\n1\n2\n3\n4\n5\n6\n7\nb\n";
  EXPECT_EQ(HunkWriter(text, Masking::Files)
                .hunks({replacing(text, "a\n", ""), replacing(text, "b", "c\nd")}),
            "@@ -1,4 +1,3 @@\n-a\n 1\n 2\n 3\n@@ -6,4 +5,5 @@\n 5\n 6\n 7\n-b\n+c\n+d\n");
}

TEST(Diff, KeepsTheLinesThatAnEditRepeats) {
  EXPECT_EQ(hunks_for("a\nb\nc\n", "a\nb\nc\n", "a\nc\n"), "@@ -1,3 +1,2 @@\n a\n-b\n c\n");
}

TEST(Diff, MarksAMissingFinalNewline) {
  EXPECT_EQ(hunks_for("a\nb", "\nb", ""),
            "@@ -1,2 +1 @@\n-a\n-b\n\\ No newline at end of file\n"
            "+a\n\\ No newline at end of file\n");
}

TEST(Diff, KeepsCarriageReturns) {
  EXPECT_EQ(hunks_for("a\r\nb\r\n", "b", "c"), "@@ -1,2 +1,2 @@\n a\r\n-b\r\n+c\r\n");
}

TEST(Diff, NumbersAnEmptySideFromZero) {
  EXPECT_EQ(hunks_for("a\n", "a\n", ""), "@@ -1 +0,0 @@\n-a\n");
}

TEST(Diff, QuotesNamesAsGitDoes) {
  EXPECT_THAT(file_header("my app.yaml"), HasSubstr("--- a/my app.yaml\t\n"));
  EXPECT_THAT(file_header("\"é\"\n"), HasSubstr(R"(+++ "b/\"\303\251\"\012")"));
}

TEST(Diff, PutsTheByteOrderMarkOnTheFirstLine) {
  const Rewrite rewrite{"f", Encoding::Utf8Bom, "a\n", {{{0, 1}, "b"}}};
  EXPECT_THAT(patch_of(rewrite, Masking::Files), HasSubstr("-\uFEFFa\n+\uFEFFb\n"));
}

TEST(Diff, ContextStopsShortOfSecretData) {
  const std::string text =
      "kind: Secret\nstringData:\n  a: hunter2\n---\nold\n---\ndata:\n  b: hunter3\nkind: "
      "\"Secret\"\n";
  EXPECT_EQ(hunks_for(text, "old", "new"), "@@ -4,4 +4,4 @@\n ---\n-old\n+new\n ---\n data:\n");
}

TEST(Diff, ContextRunsThroughAConfigMap) {
  EXPECT_THAT(hunks_for("kind: ConfigMap\ndata:\n  a: shown\n---\nold\n", "old", "new"),
              HasSubstr("shown"));
}

TEST(Diff, ContextStopsShortOfPrivateKeys) {
  const std::string key = "-----BEGIN EC PRIVATE KEY-----\nhunter2\n-----END EC PRIVATE KEY-----\n";
  const std::string text = "first\n" + key + "second\nkey: LS0tLS1CRUdJTiB\nthird\n";
  const std::string hunks =
      HunkWriter(text, Masking::Files)
          .hunks({replacing(text, "first", "1"), replacing(text, "third", "3")});
  EXPECT_THAT(hunks, Not(HasSubstr("hunter2")));
  EXPECT_THAT(hunks, Not(HasSubstr("LS0t")));
  EXPECT_FALSE(is_masked(hunks));
}

std::string random_text(std::mt19937& random, std::size_t longest) {
  std::string text(random() % (longest + 1), ' ');
  for (char& c : text) c = "ab\n\n\r"[random() % 5];
  return text;
}

TEST(Diff, BlocksAreWholeLinesAndMakeTheSameText) {
  std::mt19937 random(7);
  for (int round = 0; round < 2000; ++round) {
    const std::size_t size = round % 100 == 0 ? 10000 : 40;
    const std::string text = random_text(random, size);
    TextEdits edits;
    for (std::size_t at = random() % 9; at <= text.size();
         at += random() % (round % 200 == 0 ? 1500 : 9)) {
      const std::size_t end = std::min(text.size(), at + random() % 5);
      edits.push_back({{std::exchange(at, end), end}, random_text(random, 4)});
    }
    const TextEdits blocks = changed_blocks(text, edits);
    ASSERT_EQ(apply_edits(text, blocks), apply_edits(text, edits));
    for (const TextEdit& block : blocks) {
      ASSERT_EQ(block.span.begin, line_start(text, block.span.begin));
      ASSERT_TRUE(block.text.empty() || block.text.back() == '\n' || block.span.end == text.size());
    }
  }
}

}  // namespace
}  // namespace migrate::diff
