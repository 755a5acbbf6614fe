#include "transforms/syntax/json.hpp"

#include "transforms/core/text.hpp"
#include "transforms/syntax/tree/source.hpp"
#include "transforms/syntax/tree/yaml_scalar.hpp"

namespace migrate {
namespace {

class JsonParser {
 public:
  explicit JsonParser(Region& region) : region_(region), text_(region.text) {}

  void parse() {
    while (peek() != '\0') region_.roots.push_back(&read_value(0));
    if (at_ < text_.size()) throw SyntaxError(at_, "found a NUL byte");
  }

 private:
  char peek() {
    while (is_space(char_at(text_, at_))) ++at_;
    return char_at(text_, at_);
  }

  bool accept(char wanted) {
    if (peek() != wanted) return false;
    ++at_;
    return true;
  }

  void expect(char wanted) {
    if (!accept(wanted)) throw SyntaxError(at_, std::string("expected '") + wanted + "'");
  }

  Node read_string() {
    expect('"');
    const std::size_t begin = at_;
    bool has_escapes = false;
    for (; char_at(text_, at_) != '"'; ++at_) {
      if (at_ >= text_.size() || text_[at_] == '\n') throw SyntaxError(begin, "unclosed string");
      if (text_[at_] != '\\') continue;
      has_escapes = true;
      ++at_;
    }
    const Span span(begin - 1, ++at_);
    Node node{.kind = Kind::Scalar,
              .style = Style::DoubleQuoted,
              .content = span.begin,
              .span = span,
              .region = &region_};
    if (has_escapes) region_.source->decode(node);
    return node;
  }

  void read_bare(Node& node) {
    at_ = std::min(text_.find_first_of(",]} \t\r\n", at_), text_.size());
    const std::string_view value = Span(node.span.begin, at_).of(text_);
    if (value.empty() || !reads_as_non_string(value)) {
      throw SyntaxError(node.span.begin, "expected a value");
    }
  }

  void read_children(Node& node, std::size_t depth) {
    node.kind = text_[at_++] == '{' ? Kind::Map : Kind::List;
    node.style = Style::Flow;
    const char closer = node.is_map() ? '}' : ']';
    if (accept(closer)) return;
    ChildAppender children(node);
    do {
      const Node key = node.is_map() ? read_string() : Node{};
      if (key) expect(':');
      Node& child = read_value(depth + 1);
      if (key) region_.source->set_key(child, key.span, key.value());
      children.add(child);
    } while (accept(','));
    expect(closer);
  }

  Node& read_value(std::size_t depth) {
    if (depth > limits::kNesting) throw SyntaxError::too_deep(at_);
    const char first = peek();
    Node& node = region_.source->make_node(region_, Kind::Scalar, Style::Plain, {at_, at_});
    if (first == '"') {
      node = read_string();
    } else if (first == '{' || first == '[') {
      read_children(node, depth);
    } else {
      read_bare(node);
    }
    node.span = {node.span.begin, at_};
    return node;
  }

  Region& region_;
  std::string_view text_;
  std::size_t at_ = 0;
};

}  // namespace

void parse_json(Region& region) { JsonParser(region).parse(); }

}  // namespace migrate
