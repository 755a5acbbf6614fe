// Runs testdata/edits/*.txt. Each example there reads:
//
//   == What it shows
//   FILE: OPERATION; OPERATION
//   the text before
//   --
//   the text after, or "refused: " and part of the reason
//
// An operation names nodes by paths such as `spec.args.0`. `.` is the first root, `@2` the third,
// `>` or `>2` a root of the code inside a scalar, `,` the pieces of a flag's value, and `new` the
// node that was inserted last. In keys and values `_` stands for a space and `-` alone for none.

#include <gmock/gmock.h>

#include "tests/support/editing.hpp"
#include "tests/support/trial.hpp"
#include "transforms/core/text.hpp"
#include "transforms/syntax/parse.hpp"
#include "transforms/views/files/setting.hpp"

namespace migrate::test {
namespace {

class Script {
 public:
  explicit Script(const Region& file) : file_(file) {}

  Edits run(std::string_view operations) && {
    for (const std::string_view operation : split(operations, ';')) {
      words_ = split(trim(operation), ' ');
      apply(words_[0], node(1));
    }
    return std::move(edits_);
  }

 private:
  const Node& step(const Node& from, std::string_view name) const {
    const auto number = [](std::string_view digits) {
      return std::stoul('0' + std::string(digits));
    };
    if (name.empty()) return from;
    if (name == "new") return *inserted_;
    if (name == ",") return Setting::assignment(from, 2).pieces();
    if (name[0] == '@') return *file_.roots.at(number(name.substr(1)));
    if (name[0] != '>') return from.is_list() ? from.item(number(name)) : from[name];
    const Region* inner = file_.source->region_in(from);
    return inner == nullptr ? Node::missing() : *inner->roots.at(number(name.substr(1)));
  }

  const Node& node(std::size_t word) const {
    const Node* found = &file_.root();
    for (const std::string_view name : split(words_.at(word), '.')) found = &step(*found, name);
    if (!*found) throw std::invalid_argument("no node at " + std::string(words_[word]));
    return *found;
  }

  const Node* after(std::size_t word) const { return word < words_.size() ? &node(word) : nullptr; }

  std::string text(std::size_t word) const {
    return words_.at(word) == "-" ? "" : replace_all(words_[word], "_", " ");
  }

  void apply(std::string_view name, const Node& target) {
    if (name == "remove") {
      edits_.remove(target);
    } else if (name == "rename") {
      edits_.rename(target, text(2));
    } else if (name == "set" || name == "number") {
      edits_.set(target, text(2), name == "set" ? ValueType::String : ValueType::Bare);
    } else if (name == "splice") {
      const std::size_t at = target.text().find(text(2));
      edits_.splice(target, {at, at + text(2).size()}, text(3));
    } else if (name == "put") {
      edits_.put(target, text(2), text(3));
    } else if (name == "insert") {
      edits_.insert(target, text(2), text(3), ValueType::String, after(4));
    } else if (name == "map" || name == "list") {
      inserted_ = &edits_.insert(target, text(2), name == "map" ? Kind::Map : Kind::List, after(3));
    } else if (name == "move") {
      edits_.move(target, node(2), text(3), after(4));
    } else {
      ASSERT_EQ(name, "relist");
      relist_as_pairs(target, edits_);
    }
  }

  const Region& file_;
  std::vector<std::string_view> words_;
  const Node* inserted_ = nullptr;
  Edits edits_;
};

void expect_edit(std::string_view order, const std::string& before, const std::string& after) {
  const std::size_t colon = order.find(':');
  Source source(File{std::string(order.substr(0, colon)), before});
  const Region& file = parse(source);
  ASSERT_FALSE(file.error) << file.error->what();
  const Rendering rendering = render_verified(Script(file).run(order.substr(colon + 1)));
  const std::string result = rendering.failures.empty()
                                 ? apply_edits(source.text(), rendering.edits)
                                 : "refused: " + rendering.failures[0].reason;
  if (after.starts_with("refused: ") && result.starts_with("refused: ")) {
    EXPECT_THAT(result, testing::HasSubstr(std::string(trim(after.substr(after.find(' '))))));
  } else {
    EXPECT_EQ(result, after);
  }
}

void expect_example(std::string_view example) {
  const std::size_t order = next_line(example, 0);
  const std::size_t before = next_line(example, order);
  const std::size_t rule = example.find("\n--\n") + 1;
  SCOPED_TRACE(example.substr(0, before));
  const auto in_form = [&](std::string (*form)(std::string_view)) {
    expect_edit(Span(order, before).of(example), form(Span(before, rule).of(example)),
                form(example.substr(next_line(example, rule))));
  };
  const auto* result = testing::UnitTest::GetInstance()->current_test_info()->result();
  const int failures = result->total_part_count();
  in_form([](std::string_view text) { return std::string(text); });
  if (result->total_part_count() > failures) return;
  in_form([](std::string_view text) { return replace_all(text, "\n", "\r\n"); });
  in_form([](std::string_view text) { return std::string(text.substr(0, text.size() - 1)); });
}

class ScriptedEdits : public testing::TestWithParam<std::string> {};

TEST_P(ScriptedEdits, GiveExactlyTheText) {
  const std::string text = read_file(PROJECT_ROOT "/testdata/edits/" + GetParam() + ".txt");
  ASSERT_TRUE(text.starts_with("== "));
  for (std::size_t begin = 0, end = 0; begin < text.size(); begin = end + 1) {
    end = std::min(text.find("\n\n== ", begin), text.size() - 1) + 1;
    EXPECT_NO_THROW(expect_example(Span(begin, end).of(text))) << Span(begin, end).of(text);
  }
}

INSTANTIATE_TEST_SUITE_P(Editor, ScriptedEdits,
                         testing::Values("block", "flow", "nested", "scalars", "shell",
                                         "templates"),
                         [](const auto& info) { return info.param; });

TEST(Editor, NewLinesCopyTheLineEndBeforeThem) {
  expect_edit("a.yaml: insert a - w; insert b - z", "a:\r\n- x\r\nb:\n- x\n",
              "a:\r\n- x\r\n- w\r\nb:\n- x\n- z\n");
}

TEST(Editor, KeepsTrailingBlanksAndLineEndsOfOtherLines) {
  expect_edit("a.yaml: remove b", "a: 1  \r\nb: 2 \nc: 3\t\n", "a: 1  \r\nc: 3\t\n");
  expect_edit("a.yaml: remove s.>.b", "s: |\n  a: 1 \n  b: 2\n  \r\n  c: 3\n",
              "s: |\n  a: 1 \n  \r\n  c: 3\n");
}

TEST(Editor, RefusesLinesThatALoneCarriageReturnEnds) {
  expect_edit("a.yaml: put . c.d e", "a: 1\rb:\n  k: 1\n", "refused: read back");
}

TEST(Editor, KeepsBytesThatAreNotUtf8) {
  expect_edit("a.yaml: set b x", "# caf\xE9\nb: \xE9t\xE9 # \xFF\n", "# caf\xE9\nb: x # \xFF\n");
}

TEST(Editor, KeepsTheBreakOfABlockScalarThatNowComesLast) {
  expect_edit("a.yaml: remove b", "a: |\n  x\nb: 1", "a: |\n  x\n");
}

}  // namespace
}  // namespace migrate::test
