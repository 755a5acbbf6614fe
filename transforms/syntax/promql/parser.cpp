#include <string>
#include <utility>

#include "transforms/core/limits.hpp"
#include "transforms/core/span.hpp"
#include "transforms/core/text.hpp"
#include "transforms/syntax/promql/lexer.hpp"
#include "transforms/syntax/promql/promql.hpp"

namespace migrate::promql {
namespace {

/// How tightly an operator binds, or 0 for any other token.
int precedence(const Token& token) {
  if (token.type == Token::Type::String) return 0;
  const std::string op = lowercase(token.word.text);
  if (op == "or") return 1;
  if (one_of(op, {"and", "unless"})) return 2;
  if (one_of(op, {"==", "!=", "<", "<=", ">", ">="})) return 3;
  if (one_of(op, {"+", "-"})) return 4;
  if (one_of(op, {"*", "/", "%", "atan2"})) return 5;
  return op == "^" ? 6 : 0;
}

bool is_aggregator(std::string_view name) {
  return one_of(lowercase(name),
                {"sum", "min", "max", "avg", "group", "stddev", "stdvar", "count", "count_values",
                 "quantile", "topk", "bottomk", "limitk", "limit_ratio"});
}

/// A failure turns the rest of the input into one invalid token, which ends every loop.
class Parser {
 public:
  explicit Parser(std::string_view text) : text_(text), lexer_(text), token_(lexer_.next()) {}

  Query query() {
    expression(1);
    return std::exchange(query_, {});
  }
  bool at_end() const { return token_.type == Token::Type::End; }
  bool at_line_start() const {
    return !failed() && starts_line(text_, span_of(token_.word.written, text_).begin);
  }

 private:
  bool failed() const { return token_.type == Token::Type::Invalid; }
  void fail() { token_ = {Token::Type::Invalid, {}}; }
  Word take() { return failed() ? Word{} : std::exchange(token_, lexer_.next()).word; }
  bool sees(std::string_view text) const {
    return token_.type != Token::Type::String && equal_ignoring_case(token_.word.text, text);
  }
  bool accept(std::string_view text) {
    const bool seen = sees(text);
    if (seen) take();
    return seen;
  }
  void expect(std::string_view text) {
    if (!accept(text)) fail();
  }
  std::size_t add(Term term) {
    query_.terms.push_back(std::move(term));
    return query_.terms.size() - 1;
  }

  std::size_t expression(int weakest) {
    if (++depth_ > limits::kNesting) fail();
    std::size_t left = operand();
    for (int strength = precedence(token_); strength >= weakest; strength = precedence(token_)) {
      Term term{.kind = Term::Kind::Binary, .name = take()};
      accept("bool");
      if (clause("on", "ignoring", term)) group(term);
      term.operands = {left, expression(strength + 1)};
      left = add(std::move(term));
    }
    --depth_;
    return left;
  }

  std::size_t operand() {
    skip_signs();
    const std::size_t term = primary();
    while (true) {
      if (token_.type == Token::Type::Range) {
        take();
      } else if (accept("offset") || accept("@")) {
        skip_time();
      } else {
        return term;
      }
    }
  }

  void skip_signs() {
    while (sees("-") || sees("+")) take();
  }

  void skip_time() {
    skip_signs();
    if (token_.type != Token::Type::Number && token_.type != Token::Type::Name) fail();
    const Word time = take();
    if (one_of(time.text, {"start", "end"}) && accept("(")) expect(")");
  }

  std::size_t primary() {
    if (accept("(")) {
      const std::size_t inner = expression(1);
      expect(")");
      return inner;
    }
    if (sees("{")) return selector(token_.word);
    if (token_.type == Token::Type::String) return add({Term::Kind::String, take()});
    if (token_.type == Token::Type::Number || sees("inf") || sees("nan")) {
      return add({Term::Kind::Number, take()});
    }
    if (token_.type != Token::Type::Name) fail();
    const Word name = take();
    return sees("(") || sees("by") || sees("without") ? call(name) : selector(name);
  }

  std::size_t call(const Word& name) {
    Term term{.kind = Term::Kind::Call, .name = name};
    const bool clause_first = clause("by", "without", term);
    expect("(");
    while (!failed() && !accept(")")) {
      term.operands.push_back(expression(1));
      if (!sees(")")) expect(",");
    }
    if (clause_first || clause("by", "without", term) || is_aggregator(name.text)) {
      term.kind = Term::Kind::Aggregation;
      if (term.operands.empty()) fail();
    }
    return add(std::move(term));
  }

  std::size_t selector(const Word& name) {
    Term term{.kind = Term::Kind::Selector, .name = name};
    if (accept("{")) items("}", [&] { matcher(term); });
    return add(std::move(term));
  }

  void matcher(Term& selector) {
    const bool quoted = token_.type == Token::Type::String;
    const Word label = label_name();
    if (!sees("=") && !sees("!=") && !sees("=~") && !sees("!~")) {
      if (quoted) selector.name = label;
      if (!quoted && !label.templated) fail();
      return;
    }
    const std::string_view op = take().text;
    if (token_.type != Token::Type::String && !token_.word.templated) fail();
    const Word value = take();
    if (label.text == "__name__" && op == "=") {
      selector.name = value;
    } else {
      selector.matchers.push_back({label.text, op, value});
    }
  }

  bool clause(std::string_view only, std::string_view except, Term& term) {
    if (!sees(only) && !sees(except)) return false;
    term.clause = sees(only) ? Term::Clause::Only : Term::Clause::Except;
    take();
    term.labels = label_list();
    return true;
  }

  void group(Term& term) {
    if (!sees("group_left") && !sees("group_right")) return;
    term.group = sees("group_left") ? Term::Group::Left : Term::Group::Right;
    take();
    if (sees("(")) term.included = label_list();
  }

  LabelList label_list() {
    LabelList list;
    expect("(");
    items(")", [&] { list.words.push_back(label_name()); });
    return list;
  }

  Word label_name() {
    if (token_.type != Token::Type::Name && token_.type != Token::Type::String) fail();
    return take();
  }

  /// Commas are optional, since a placeholder or a template's branch may supply them.
  template <typename Item>
  void items(std::string_view closer, const Item& item) {
    while (!failed() && !accept(closer)) {
      if (!accept(",")) item();
    }
  }

  std::string_view text_;
  Lexer lexer_;
  Token token_;
  Query query_;
  std::size_t depth_ = 0;
};

}  // namespace

std::optional<Query> parse(std::string_view text) {
  Parser parser(text);
  Query query = parser.query();
  if (!parser.at_end()) return std::nullopt;
  return query;
}

std::vector<Query> parse_lines(std::string_view text) {
  Parser parser(text);
  std::vector<Query> queries;
  while (!parser.at_end()) {
    if (!parser.at_line_start()) return {};
    queries.push_back(parser.query());
  }
  return queries;
}

}  // namespace migrate::promql
