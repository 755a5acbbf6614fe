#include <gmock/gmock.h>

#include "tests/fuzz/targets.hpp"
#include "tests/support/cases.hpp"
#include "tests/support/editing.hpp"
#include "tests/unit/properties/restyle.hpp"
#include "transforms/core/text.hpp"
#include "transforms/diff/unified.hpp"
#include "transforms/syntax/parse.hpp"

namespace migrate::test {
namespace {

using testing::IsEmpty;

/// Every run makes the same choices. `--gtest_shuffle --gtest_repeat=N` explores others.
Dice dice_of(const Case& c) {
  std::size_t seed = GTEST_FLAG_GET(shuffle) ? testing::UnitTest::GetInstance()->random_seed() : 0;
  for (const char letter : c.name) seed = seed * 31 + static_cast<unsigned char>(letter);
  return Dice(seed);
}

bool is_restyled(const std::string& path, const std::string& text) {
  // Restyling drops comments, and this one decides what becomes of the file.
  return is_data_file(path) && !path.ends_with(".json") && can_restyle(text) &&
         !contains(text, "DO NOT EDIT");
}

/// Applies hunks as strictly as git does: at their line numbers, with all context matching.
std::string patched(std::string_view text, std::string_view hunks) {
  std::string result;
  std::size_t at = 0;
  std::size_t number = 1;
  for (std::size_t begin = 0; begin < hunks.size(); begin = next_line(hunks, begin)) {
    const char sign = hunks[begin];
    std::string_view line = Span(begin + 1, next_line(hunks, begin)).of(hunks);
    if (char_at(hunks, next_line(hunks, begin)) == '\\') line.remove_suffix(1);
    if (sign == '@') {
      for (const std::size_t first = std::stoul(std::string(line.substr(3))); number < first;
           ++number, at = next_line(text, at)) {
        result += Span(at, next_line(text, at)).of(text);
      }
    }
    if (sign == ' ' || sign == '+') result += line;
    if (sign != ' ' && sign != '-') continue;
    EXPECT_EQ(Span(at, next_line(text, at)).of(text), line);
    at = next_line(text, at);
    ++number;
  }
  return result.append(text.substr(at));
}

void expect_style_kept(const Restyled& given, const std::string& result) {
  std::map<std::string, int> before = count_entries(given.text);
  std::map<std::string, int> after = count_entries(result);
  const auto was_removed = [&](const std::string& name) { return after[name] < before[name]; };
  for (const Restyled::Comment& comment : given.comments) {
    if (std::any_of(comment.owners.begin(), comment.owners.end(), was_removed)) continue;
    EXPECT_TRUE(contains(result, comment.text)) << "lost " << comment.text;
  }
  for (const auto& [entry, line] : given.lines) {
    EXPECT_TRUE(!after.contains(entry) || was_removed(entry) || contains(result, line))
        << "changed " << line;
  }
}

void expect_any_subset_valid(const Trial& run, const Files& given, Dice& dice) {
  std::vector<std::size_t> accepted;
  for (std::size_t i = 0; i < run.migration().changes().size(); ++i) {
    if (dice.one_in(2)) accepted.push_back(i);
  }
  for (const auto& [path, text] : run.result_of(accepted)) {
    if (text == given.at(path) || !is_data_file(path) || as_data(given.at(path)).empty()) continue;
    EXPECT_NE(as_data(text), "") << text;
  }
}

class Property : public testing::TestWithParam<Case> {};

TEST_P(Property, StyleDoesNotMatter) {
  const Case& c = GetParam();
  Dice dice = dice_of(c);
  Files given = c.given;
  std::map<std::string, Restyled> styles;
  for (auto& [path, text] : given) {
    if (!is_restyled(path, text)) continue;
    styles[path] = restyle(text, dice);
    ASSERT_EQ(as_data(styles[path].text), as_data(text)) << styles[path].text;
    text = encode(styles[path].text, dice.one_in(4) ? Encoding::Utf8Bom : Encoding::Bytes);
  }
  const Files want = Trial(c.given, c.options()).result();
  const Trial run(given, c.options());
  const Files result = run.result();
  SCOPED_TRACE(run.log());
  for (const auto& [path, style] : styles) {
    SCOPED_TRACE(path + ":\n" + style.text + "became:\n" + result.at(path));
    EXPECT_EQ(encoding_of(result.at(path)), encoding_of(given.at(path)));
    ASSERT_EQ(as_data(result.at(path)), as_data(want.at(path)));
    expect_style_kept(style, result.at(path));
  }
  for (const Rewrite& rewrite : run.migration().rewrites()) {
    const std::string hunks = diff::HunkWriter(rewrite.before, Masking::Off).hunks(rewrite.edits);
    EXPECT_EQ(patched(rewrite.before, hunks), rewrite.after());
  }
  EXPECT_THAT(Trial(result, c.options()).places(Level::Fix), IsEmpty());
  expect_any_subset_valid(run, given, dice);
}

/// Whether the offset lies in an entry that went, alone or with a new parent, or on its last line.
bool goes_with_removal(const Edits& edits, std::string_view text, std::size_t offset) {
  const Draft draft = draft_of(edits);
  for (const Edit& edit : edits) {
    const Span entry = edit.node->entry_span();
    if (edit.node->inserted || !Span(entry.begin, next_line(text, entry.end)).contains(offset))
      continue;
    for (const Node* node = edit.node; node != nullptr; node = draft.parent(*node)) {
      if (draft.state(*node) != nullptr && draft.state(*node)->removed) return true;
    }
  }
  return false;
}

void expect_random_edits_written(const Restyled& style, Dice& dice) {
  Source source(File{"a.yaml", style.text});
  const Region& region = parse_as(source, Language::Yaml);
  const Edits edits = random_edits(region, dice);
  if (edits.empty()) return;
  const Rendering rendering = render_verified(edits);
  const std::string after = apply_edits(source.text(), rendering.edits);
  SCOPED_TRACE(style.text + describe(edits) + after);
  ASSERT_TRUE(rendering.failures.empty()) << rendering.failures.front().reason;
  EXPECT_EQ(as_data(after), drafted_data(region, draft_of(edits)));
  for (const Restyled::Comment& comment : style.comments) {
    if (goes_with_removal(edits, style.text, style.text.find(comment.text))) continue;
    const std::size_t kept = after.find(comment.text);
    EXPECT_TRUE(kept != npos && kept == after.rfind(comment.text))
        << "lost or repeated " << comment.text;
  }
}

TEST_P(Property, AnyEditCanBeWritten) {
  constexpr int kRounds = 4;
  Dice dice = dice_of(GetParam());
  for (const auto& [path, text] : GetParam().given) {
    for (int round = 0; round < kRounds && is_restyled(path, text) && !HasFailure(); ++round) {
      expect_random_edits_written(restyle(text, dice), dice);
    }
  }
}

TEST_P(Property, FuzzTargetsHold) {
  for (const auto& [path, text] : GetParam().given) {
    for (const auto& [name, target] : fuzz_targets()) {
      if (name == "migration" || name == "rules") continue;
      EXPECT_NO_THROW(target(text)) << name << ' ' << path;
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Cases, Property, testing::ValuesIn(all_cases()),
                         testing::PrintToStringParamName());

}  // namespace
}  // namespace migrate::test
