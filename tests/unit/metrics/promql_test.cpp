#include "transforms/syntax/promql/promql.hpp"

#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "transforms/syntax/promql/pattern.hpp"

namespace migrate::promql {
namespace {

/// The tree in prefix notation, or "error".
std::string outline(std::string_view text) {
  const std::optional<Query> query = parse(text);
  if (!query) return "error";
  std::vector<std::string> terms;
  for (const Term& term : query->terms) {
    std::string shown(term.name.text);
    for (const Matcher& matcher : term.matchers) (shown += '.') += matcher.label;
    for (const Word& label : term.labels.words) (shown += '/') += label.text;
    for (const Word& label : term.included.words) (shown += '+') += label.text;
    for (const std::size_t operand : term.operands) shown += "(" + terms[operand] + ")";
    terms.push_back(shown);
  }
  return terms.back();
}

TEST(Promql, BindsOperatorsByPrecedence) {
  EXPECT_EQ(outline("a or b and c > d + e * -f ^ 2"), "or(a)(and(b)(>(c)(+(d)(*(e)(^(f)(2))))))");
  EXPECT_EQ(outline("(a - b) - c"), "-(-(a)(b))(c)");
  EXPECT_EQ(outline("a > bool ON (x) group_left (y) (b)"), ">/x+y(a)(b)");
  EXPECT_EQ(outline("a / ignoring (x) group_right b"), "//x(a)(b)");
}

TEST(Promql, ReadsGroupingOnEitherSide) {
  EXPECT_EQ(outline("sum by (x, y,) (a)"), "sum/x/y(a)");
  EXPECT_EQ(outline("topk(3, a) without (\"x\")"), "topk/x(3)(a)");
  EXPECT_EQ(outline("sum by (by, on) (group)"), "sum/by/on(group)");
}

TEST(Promql, ReadsEveryWayToNameAMetric) {
  EXPECT_EQ(outline("job:a:rate5m{x='1', y!~`\\`}"), "job:a:rate5m.x.y");
  EXPECT_EQ(outline(R"({x="\"}", __name__="a"})"), "a.x");
  EXPECT_EQ(outline(R"({"a.b", "x.y"="1"})"), "a.b.x.y");
  EXPECT_EQ(outline(R"({__name__=~"a|b"})"), "{.__name__");
}

TEST(Promql, PassesOverTimeAndComments) {
  EXPECT_EQ(outline("f(a[5m] offset -1h)[1d:] @ start() # + b\r\n+ c @ 1.5"), "+(f(a))(c)");
}

TEST(Promql, KeepsPlaceholdersInOnePiece) {
  EXPECT_EQ(outline("$f by ($by) (a{x=$x, $more}[$__range]) > ${least:raw}"),
            ">($f/$by(a.x))(${least:raw})");
  EXPECT_EQ(outline("[[prefix]]_a[[[interval]]]"), "[[prefix]]_a");
  EXPECT_EQ(outline(R"(a{x="{{ .x | default "}" }}"}[{{.window}}])"), "a.x");
  EXPECT_EQ(outline("a{{{ .selector }}}{{- if .b }} + b{{ end }}"), "+(a)(b)");
}

TEST(Promql, RefusesWhatIsNoQuery) {
  for (const char* text : {"", "a +", "a b", "sum()", "a{x}", "a{x=1}", "a{x=\"", "a[5m", "f(a",
                           "a offset", "select * from a", "{x=\"1\"} |= \"b\""}) {
    EXPECT_EQ(outline(text), "error") << text;
  }
}

TEST(Promql, BoundsNestingButNotLength) {
  EXPECT_FALSE(parse(std::string(100'000, '(') + "a" + std::string(100'000, ')')));
  std::string chain = "a";
  for (int count = 0; count < 10'000; ++count) chain += " + a";
  EXPECT_TRUE(parse(chain));
}

TEST(Promql, SplitsDocumentationByLines) {
  EXPECT_EQ(parse_lines("# note\na\n  + b\n\nsum(c)\n  by (x)\nd\n").size(), 3U);
  EXPECT_TRUE(parse_lines("a\nnot a query\n").empty());
}

TEST(PromqlPattern, MatchesWhatTheExpressionCan) {
  const Pattern pattern = Pattern::of_regex("^node_(cpu|pods?)_[a-z]+$|up");
  EXPECT_TRUE(pattern.may_match("node_pod_count"));
  EXPECT_TRUE(pattern.may_match("up"));
  EXPECT_FALSE(pattern.may_match("node_memory_count"));
  EXPECT_FALSE(pattern.may_match("upper"));
  EXPECT_TRUE(pattern.has_fixed_start());
  EXPECT_TRUE(Pattern::of_regex("(?i)NODE.*").may_match("Nodes"));
  EXPECT_TRUE(Pattern::of_regex("a|.+").matches_anything());
}

TEST(PromqlPattern, GivesUpOnHugeExpressions) {
  std::string doubling;
  for (int count = 0; count < 64; ++count) doubling += "(a|b)";
  EXPECT_TRUE(Pattern::of_regex(doubling).may_match(std::string(64, 'a')));
  EXPECT_TRUE(Pattern::of_regex(std::string(1000, '(')).matches_anything());
}

TEST(PromqlPattern, ListsOnlyOutermostAlternatives) {
  using Views = std::vector<std::string_view>;
  EXPECT_EQ(alternatives("^(?:a|b(c|d))$"), (Views{"a", "b(c|d)"}));
  EXPECT_EQ(alternatives("^a$|[|]"), (Views{"a", "[|]"}));
  EXPECT_EQ(alternatives("(a|b)c"), Views{"(a|b)c"});
}

}  // namespace
}  // namespace migrate::promql
