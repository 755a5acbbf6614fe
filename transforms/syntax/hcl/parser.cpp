#include <algorithm>

#include "transforms/core/limits.hpp"
#include "transforms/core/text.hpp"
#include "transforms/syntax/hcl/parser.hpp"
#include "transforms/syntax/tree/source.hpp"

namespace migrate {
namespace {

class HclParser {
 public:
  explicit HclParser(Region& region) : region_(&region), text_(region.text) {}

  Node& file() {
    Node& root = make(Kind::Map, Style::Block, 0);
    read_body(root, '\0');
    root.span = {0, text_.size()};
    return root;
  }

 private:
  /// Counts one level of nesting while it lives.
  class Level {
   public:
    explicit Level(HclParser& parser) : depth_(&parser.depth_) {
      if (++*depth_ > limits::kNesting) throw SyntaxError::too_deep(parser.at_);
    }
    Level(const Level&) = delete;
    Level& operator=(const Level&) = delete;
    ~Level() { --*depth_; }

   private:
    std::size_t* depth_;
  };

  char peek() const { return char_at(text_, at_); }
  bool sees(std::string_view what) const { return text_.substr(at_).starts_with(what); }
  bool at_end() const { return at_ >= text_.size(); }
  [[noreturn]] void fail(const std::string& what) const { throw SyntaxError(at_, what); }

  Node& make(Kind kind, Style style, std::size_t begin) {
    Node& node = region_->source->make_node(*region_, kind, style, {begin, at_});
    node.content = node.span.begin;
    return node;
  }

  Node& scalar(Style style, Span span) {
    Node& node = make(Kind::Scalar, style, span.begin);
    node.span = span;
    if (style != Style::Verbatim) region_->source->decode(node);
    return node;
  }

  bool skip_comment() {
    const std::size_t begin = at_;
    if (sees("#") || sees("//")) {
      at_ = line_end(text_, at_);
    } else if (sees("/*")) {
      const std::size_t close = text_.find("*/", at_ + 2);
      if (close == npos) fail("unclosed comment");
      at_ = close + 2;
    }
    if (at_ != begin) region_->comments.emplace_back(begin, at_);
    return at_ != begin;
  }

  void skip_space(bool and_breaks) {
    do {
      while (is_blank(peek()) || (and_breaks && is_break(peek()))) ++at_;
    } while (skip_comment());
  }

  std::string_view name() {
    const std::size_t begin = at_;
    while (is_identifier(peek()) || peek() == '-' || (peek() & 0x80) != 0) ++at_;
    return text_.substr(begin, at_ - begin);
  }

  Node& string() {
    const Level level(*this);
    const std::size_t begin = at_++;
    while (peek() != '"') {
      if (at_end() || is_break(peek())) fail("unclosed string");
      if (sees("${") || sees("%{")) {
        ++at_;
        skip_brackets();
      } else {
        at_ = std::min(text_.size(), at_ + (sees("\\") ? 2 : sees("$${") || sees("%%{") ? 3 : 1));
      }
    }
    return scalar(Style::DoubleQuoted, {begin, ++at_});
  }

  Node& heredoc() {
    const bool is_indented = sees("<<-");
    at_ += is_indented ? 3 : 2;
    const std::string_view marker = name();
    const std::size_t body = next_line(text_, at_);
    for (std::size_t line = body; line < text_.size(); line = next_line(text_, line)) {
      at_ = line_end(text_, line);
      if (trim(text_.substr(line, at_ - line)) != marker) continue;
      return scalar(is_indented ? Style::Indented : Style::Verbatim, {body, line});
    }
    fail("unclosed heredoc");
  }

  bool sees_heredoc() const {
    const char first = char_at(text_, at_ + (sees("<<-") ? 3 : 2));
    return sees("<<") && (is_letter(first) || first == '_');
  }

  void skip_token() {
    if (peek() == '"') {
      string();
    } else if (sees_heredoc()) {
      heredoc();
    } else if (sees("(") || sees("[") || sees("{")) {
      skip_brackets();
    } else {
      ++at_;
    }
  }

  bool sees_closer() const { return sees(")") || sees("]") || sees("}"); }

  void skip_brackets() {
    const Level level(*this);
    ++at_;
    for (skip_space(true); !sees_closer(); skip_space(true)) {
      if (at_end()) fail("unclosed bracket");
      skip_token();
    }
    ++at_;
  }

  bool sees_for() const {
    const std::size_t word = text_.find_first_not_of(" \t\r\n", at_ + 1);
    return word != npos && text_.substr(word).starts_with("for ");
  }

  /// The items of a tuple or a call, up to and past the closing bracket.
  Node& items(std::size_t begin) {
    Node& list = make(Kind::List, Style::Flow, begin);
    ChildAppender children(list);
    ++at_;
    for (skip_space(true); !sees_closer(); skip_space(true)) {
      children.add(expression(true));
      if (peek() == ',') ++at_;
    }
    list.span = {begin, ++at_};
    return list;
  }

  /// The start of an expression, if it has a structure of its own.
  Node* term() {
    const std::size_t begin = at_;
    if (peek() == '"') return &string();
    if (sees_heredoc()) return &heredoc();
    if (peek() == '[' && !sees_for()) return &items(begin);
    if (peek() == '{' && !sees_for()) return &braces(Style::Flow);
    if (name().empty() || peek() != '(') return nullptr;
    return &items(begin);
  }

  Node& expression(bool spans_lines) {
    const Level level(*this);
    const std::size_t begin = at_;
    Node* whole = term();
    std::size_t end = at_;
    for (skip_space(spans_lines); !at_end() && !is_break(peek()) && !sees(",") && !sees_closer();
         skip_space(spans_lines)) {
      skip_token();
      end = at_;
      whole = nullptr;
    }
    if (whole != nullptr) return *whole;
    if (end == begin) fail("expected a value");
    Node& node = scalar(Style::Verbatim, {begin, end});
    node.template_filled = !one_of(node.value(), {"true", "false", "null"}) &&
                           node.value().find_first_not_of("0123456789.-") != npos;
    return node;
  }

  Node& braces(Style style) {
    const std::size_t begin = at_++;
    Node& map = make(Kind::Map, style, begin);
    read_body(map, '}');
    map.span = {begin, ++at_};
    return map;
  }

  /// An attribute, an object's entry, or a block from its type or one of its labels on.
  Node& entry() {
    const Level level(*this);
    const std::size_t begin = at_;
    std::string_view key = peek() == '"' ? string().value() : name();
    while (sees("(") || sees(".") || sees("[") || is_identifier(peek())) {
      skip_token();
      key = text_.substr(begin, at_ - begin);
    }
    if (at_ == begin) fail("expected a name");
    const Span key_span(begin, at_);
    skip_space(false);

    Node* value = nullptr;
    if (peek() == '=' || peek() == ':') {
      ++at_;
      skip_space(false);
      value = &expression(false);
    } else if (peek() == '{') {
      value = &braces(Style::Block);
    } else {
      value = &make(Kind::Map, Style::Block, at_);
      ChildAppender(*value).add(entry());
      value->span.end = value->first->span.end;
    }
    region_->source->set_key(*value, key_span, key);
    return *value;
  }

  void read_body(Node& map, char closer) {
    ChildAppender children(map);
    for (skip_space(true); closer == '\0' ? !at_end() : peek() != closer; skip_space(true)) {
      children.add(entry());
      if (peek() == ',') ++at_;
    }
  }

  Region* region_;
  std::string_view text_;
  std::size_t at_ = 0;
  std::size_t depth_ = 0;
};

}  // namespace

void parse_hcl(Region& region) { region.roots.push_back(&HclParser(region).file()); }

std::string_view hcl_function(const Node& node) {
  if (!node.is_list() || node.region->language != Language::Hcl) return {};
  const std::string_view text = node.span.of(node.region->text);
  return text.substr(0, text.find_first_of("(["));
}

}  // namespace migrate
