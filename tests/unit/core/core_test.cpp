#include <gmock/gmock.h>

#include <atomic>
#include <set>

#include "tests/support/dice.hpp"
#include "transforms/core/encoding.hpp"
#include "transforms/core/interned.hpp"
#include "transforms/core/parallel.hpp"
#include "transforms/core/path.hpp"
#include "transforms/core/repository.hpp"
#include "transforms/core/text.hpp"
#include "transforms/core/text_edit.hpp"
#include "transforms/core/version.hpp"
#include "transforms/model/results.hpp"

namespace migrate::test {
namespace {

using namespace std::string_literals;

std::string random_word(Dice& dice, std::size_t size) {
  std::string word;
  while (word.size() < size) word += dice.pick({'a', 'a', 'A', 'b', '-', '_'});
  return word;
}

TEST(WordSet, AgreesWithANaiveSearch) {
  const auto folded = [](std::string_view text) { return replace_all(lowercase(text), "_", "-"); };
  Dice dice(1);
  for (int round = 0; round < 300; ++round) {
    const std::size_t shortest = 1 + dice.below(13);
    std::vector<std::string> words;
    std::string text;
    while (words.size() < 4) {
      words.push_back(random_word(dice, shortest + dice.below(4)));
      text += random_word(dice, dice.below(12)) + (dice.one_in(2) ? folded(words.back()) : "");
    }
    std::multiset<std::pair<std::size_t, std::size_t>> want;
    for (std::size_t word = 0; word < words.size(); ++word) {
      for (std::size_t at = 0; (at = folded(text).find(folded(words[word]), at)) != npos; ++at) {
        want.emplace(word, at);
      }
    }
    const WordSet set(words);
    decltype(want) got;
    for (const WordSet::Match& match : set.find_all(text))
      got.emplace(match.word, match.span.begin);
    ASSERT_EQ(got, want) << text;
    ASSERT_EQ(set.occurs_in(text), !want.empty());
  }
}

TEST(Encoding, RoundTripsEveryMark) {
  const std::string text = "a: é 😀\r\n";
  for (const Encoding encoding :
       {Encoding::Bytes, Encoding::Utf8Bom, Encoding::Utf16Le, Encoding::Utf16Be}) {
    const std::string bytes = encode(text, encoding);
    EXPECT_EQ(encoding_of(bytes), encoding);
    EXPECT_FALSE(is_binary(bytes));
    EXPECT_EQ(decode(bytes, encoding), text);
    EXPECT_TRUE((FileFilter{WordSet({"a: "})}.wants("a.yaml", bytes)));
  }
  EXPECT_EQ(encode("a", Encoding::Utf16Le), "\xFF\xFE\x61\0"s);
}

TEST(Encoding, RejectsMalformedUtf16) {
  EXPECT_FALSE(decode("\xFF\xFE\x61", Encoding::Utf16Le));
  EXPECT_FALSE(decode("\xFF\xFE\x00\xD8\x61\x00"s, Encoding::Utf16Le));
  EXPECT_TRUE(is_binary("a\0b"s));
}

TEST(TextEdits, AreSortedAndMustNotOverlap) {
  TextEdits edits = {{{2, 3}, "C"}, {{1, 1}, "x"}, {{2, 3}, "C"}, {{1, 1}, "y"}};
  ASSERT_TRUE(normalize(edits));
  EXPECT_EQ(apply_edits("abc", edits), "axybC");
  edits.push_back({{0, 2}, ""});
  EXPECT_FALSE(normalize(edits));
}

TEST(TextEdits, ShrinkToWholeCharacters) {
  EXPECT_EQ(shrink("v1alpha3", {0, 8}, "v1beta3"), (TextEdit{{2, 6}, "bet"}));
  EXPECT_EQ(shrink("é", {0, 2}, "è"), (TextEdit{{0, 2}, "è"}));
  EXPECT_EQ(shrink("a\r\n", {0, 3}, "a\n"), (TextEdit{{1, 3}, "\n"}));
}

TEST(LineIndex, GivesTheSamePositionsInAnyOrder) {
  const std::string text = "a: é\r\n\n店 b {c: d}\nlast";
  Dice dice(1);
  LineIndex wandering(text);
  for (int i = 0; i < 500; ++i) {
    const std::size_t offset = dice.below(text.size() + 3);
    ASSERT_EQ(wandering.position(offset), LineIndex(text).position(offset)) << offset;
  }
  EXPECT_EQ(wandering.position(text.find('b')), (Position{3, 3}));
}

TEST(Glob, MatchesWithAndWithoutWildcards) {
  for (const char* pattern : {"ab", "a*", "*", "a?", "a[bc]", "a\\b", "ab*"}) {
    EXPECT_TRUE(glob_match(pattern, "ab")) << pattern;
  }
  for (const char* pattern : {"", "a", "abc", "ac*", "ab?", "b*"}) {
    EXPECT_FALSE(glob_match(pattern, "ab")) << pattern;
  }
}

TEST(Paths, ResolveAndCompareByWholeNames) {
  EXPECT_EQ(resolve_path("a/b", "../c/./d/"), "a/c/d");
  EXPECT_EQ(resolve_path("a", "../../x"), "../x");
  EXPECT_EQ(extension_of("a.b/c"), "");
  EXPECT_TRUE(is_within("a/b", "a"));
  EXPECT_FALSE(is_within("ab/c", "a"));
}

TEST(Version, ReadsTagsAndNothingElse) {
  EXPECT_EQ(Version::parse("v1.9.3-rc.0"), (Version{1, 9, 3}));
  for (const char* text : {"", "v1", "1.x", "1.2.3.4", "1.99999999999"}) {
    EXPECT_FALSE(Version::parse(text)) << text;
  }
}

TEST(Parallel, DoesEachJobOnceAndPassesOnAFailure) {
  std::atomic<std::size_t> sum = 0;
  parallel_for(100, [&](std::size_t i) { sum += i; });
  EXPECT_EQ(sum, 4950);
  EXPECT_THROW(parallel_for(9, [](std::size_t) { throw std::range_error(""); }), std::range_error);
}

TEST(Parallel, CoversALastShortRun) {
  std::atomic<std::size_t> sum = 0;
  parallel_in_runs(100, 7, [&](std::size_t i) { sum += i; });
  EXPECT_EQ(sum, 4950);
}

TEST(Parallel, HandsResultsOverInOrder) {
  std::string taken;
  std::string wanted;
  for (int i = 0; i < 2000; ++i) wanted += std::to_string(i);
  parallel_in_order(
      2000, [](std::size_t i) { return std::to_string(i); },
      [&](const std::string& text) { taken += text; });
  EXPECT_EQ(taken, wanted);
}

TEST(Parallel, TakesNothingPastAFailureAndLeavesNoThreadWaiting) {
  for (const bool in_take : {false, true}) {
    std::string taken;
    const auto make = [&](std::size_t i) {
      if (!in_take && i == 3) throw std::range_error("");
      return std::to_string(i);
    };
    const auto take = [&](const std::string& text) {
      if (in_take && text == "3") throw std::range_error("");
      taken += text;
    };
    EXPECT_THROW(parallel_in_order(2000, make, take), std::range_error);
    EXPECT_TRUE("012"s.starts_with(taken)) << taken;
  }
}

TEST(Interned, IsOneCopyWhicheverThreadMakesIt) {
  constexpr std::size_t kDistinct = 5000;
  std::vector<Interned> texts(2 * kDistinct);
  parallel_for(texts.size(), [&](std::size_t i) { texts[i] = std::to_string(i % kDistinct); });
  for (std::size_t i = 0; i < kDistinct; ++i) {
    ASSERT_EQ(texts[i].view(), std::to_string(i));
    ASSERT_EQ(texts[i].id(), texts[i + kDistinct].id());
  }
}

TEST(Interned, ComparesAsText) {
  EXPECT_EQ(Interned(""), Interned());
  EXPECT_LT(Interned(), Interned("a"));
  EXPECT_LT(Interned("a\0a"s), Interned("a\0b"s));
}

}  // namespace
}  // namespace migrate::test
