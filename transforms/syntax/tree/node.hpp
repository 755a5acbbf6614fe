#pragma once

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <string_view>

#include "transforms/core/span.hpp"
#include "transforms/syntax/tree/region.hpp"

namespace migrate {

enum class Kind : std::uint8_t { Missing, Scalar, Map, List, Alias };

/// How a node is spelled, which decides how an edit to it is encoded.
enum class Style : std::uint8_t {
  Plain,         ///< Unquoted YAML, or a JSON number, boolean or null.
  SingleQuoted,  ///< YAML.
  DoubleQuoted,  ///< YAML, JSON or HCL.
  Literal,       ///< YAML `|`.
  Folded,        ///< YAML `>`.
  Word,          ///< A shell word, in any mix of quotes.
  Verbatim,      ///< The bytes are the value.
  Indented,      ///< Whole lines that share a margin: a Markdown fence, a `<<-` heredoc.
  Heredoc,       ///< The body of an unquoted heredoc, in which a backslash escapes.
  Base64,        ///< The data of a Secret. It is read, and never edited.
  Block,         ///< A collection laid out by lines.
  Flow,          ///< A collection in brackets.
};

/// One value in any language: a YAML or JSON value, a shell command (a list of words), a piece of a
/// comma-separated list, a block of code in Markdown. A map's children carry their own keys.
///
/// The methods look through aliases and merge keys, and a lookup that finds nothing returns a node
/// that is false, so `object["spec"]["replicas"].text()` is always safe.
struct Node {
  class Iterator;

  /// Most of a run's memory is nodes, so only text that differs from its bytes is stored.
  struct Decoded {
    std::string_view key;
    std::string_view value;
  };

  Kind kind = Kind::Missing;
  Style style = Style::Plain;
  /// An alias names this node.
  bool aliased : 1 = false;
  /// Made by an edit; it has no place in the text.
  bool inserted : 1 = false;
  /// A template writes this value, or adds entries to this collection, that cannot be seen.
  bool template_filled : 1 = false;
  /// Template output of unknown indentation may land in this collection.
  bool maybe_template_filled : 1 = false;
  /// Whether the key is the bytes of `key_span`, and whether less the quotes around them.
  bool keyed : 1 = false;
  bool key_quoted : 1 = false;
  /// Which halves of `decoded` are filled.
  bool key_decoded : 1 = false;
  bool value_decoded : 1 = false;
  /// Where the value starts, after any anchor or tag.
  std::uint32_t content = 0;
  /// The value's bytes in its region, with anchor, tag and quotes.
  Span span;
  /// The key's bytes. For an item of a YAML block list, its dash.
  Span key_span;
  Decoded* decoded = nullptr;
  Region* region = nullptr;
  const Node* parent = nullptr;
  /// The first child; for an alias, the node it names.
  const Node* first = nullptr;
  const Node* next = nullptr;

  static const Node& missing();

  std::string_view key() const;
  /// A scalar's decoded value, template actions and variables left as written; an alias's name.
  std::string_view value() const;

  explicit operator bool() const { return kind != Kind::Missing; }
  const Node& resolved() const { return kind == Kind::Alias ? *first : *this; }
  bool is_scalar() const { return resolved().kind == Kind::Scalar; }
  bool is_map() const { return resolved().kind == Kind::Map; }
  bool is_list() const { return resolved().kind == Kind::List; }
  /// An empty or `null` value that no template fills.
  bool is_null() const;
  /// A scalar that holds no variable or template action.
  bool is_literal() const;
  /// The scalar's value, or "" for anything else.
  std::string_view text() const { return is_scalar() ? resolved().value() : std::string_view{}; }

  /// The entry with this key; the last one if the key repeats.
  const Node& operator[](std::string_view name) const;
  /// The same for a reader that ignores the case of keys, as Go's JSON decoder does.
  const Node& in_any_case(std::string_view name) const;
  /// The entry at a dotted path such as `spec.template.spec`.
  const Node& at(std::string_view path) const;
  const Node& item(std::size_t index) const;
  std::size_t size() const;
  /// The document, or other root of its region, that it lies in.
  const Node& root() const { return parent == nullptr ? *this : parent->root(); }
  /// Position among the parent's children.
  std::size_t index() const;
  /// From the key or dash to the end of the value.
  Span entry_span() const { return {key_span.empty() ? span.begin : key_span.begin, span.end}; }

  /// The children as written, so a merge key appears as an entry named `<<`.
  Iterator begin() const;
  static Iterator end();
};

static_assert(sizeof(Node) <= 64, "a node fits a cache line");

class Node::Iterator {
 public:
  using iterator_category = std::forward_iterator_tag;
  using value_type = Node;
  using difference_type = std::ptrdiff_t;
  using pointer = const Node*;
  using reference = const Node&;

  Iterator() = default;
  explicit Iterator(const Node* node) : node_(node) {}

  const Node& operator*() const { return *node_; }
  const Node* operator->() const { return node_; }
  Iterator& operator++() {
    node_ = node_->next;
    return *this;
  }
  Iterator operator++(int) {
    const Iterator before = *this;
    ++*this;
    return before;
  }
  friend bool operator==(Iterator, Iterator) = default;

 private:
  const Node* node_ = nullptr;
};

inline Node::Iterator Node::begin() const { return Iterator(resolved().first); }
inline Node::Iterator Node::end() { return {}; }

inline std::string_view Node::key() const {
  if (key_decoded) return decoded->key;
  if (!keyed) return {};
  const std::size_t quote = key_quoted ? 1 : 0;
  return {region->text.data() + key_span.begin + quote, key_span.size() - (2 * quote)};
}

inline std::string_view Node::value() const {
  if (value_decoded) return decoded->value;
  if (inserted || (kind != Kind::Scalar && kind != Kind::Alias)) return {};
  const std::size_t quote = style == Style::SingleQuoted || style == Style::DoubleQuoted ? 1 : 0;
  const std::size_t begin = content + (kind == Kind::Alias ? 1 : quote);
  return {region->text.data() + begin, span.end - quote - begin};
}

/// Appends children to a collection that is being parsed.
class ChildAppender {
 public:
  explicit ChildAppender(Node& parent) : parent_(&parent) {}

  void add(Node& child) {
    child.parent = parent_;
    (last_ == nullptr ? parent_->first : last_->next) = &child;
    last_ = &child;
  }
  Node& parent() const { return *parent_; }
  Node* last() const { return last_; }

 private:
  Node* parent_;
  Node* last_ = nullptr;
};

/// Whether text holds a variable or a template action, so that its final value is unknown.
bool is_templated(std::string_view text);

/// Calls `visit` on `node` and everything below it, once for every route through aliases.
template <typename Visit>
void walk(const Node& node, Visit&& visit) {
  visit(node);
  for (const Node& child : node) walk(child, visit);
}

/// Calls `visit` on each entry of a map, those that merge keys bring in included.
template <typename Visit>
void for_each_entry(const Node& map, Visit&& visit) {
  const auto from = [&](const Node& holder, const auto& self) -> void {
    for (const Node& entry : holder) {
      if (holder.is_list() || entry.key() == "<<") {
        self(entry, self);
      } else if (&holder == &map || &map[entry.key()] == &entry) {
        visit(entry);
      }
    }
  };
  if (map.is_map()) from(map, from);
}

}  // namespace migrate
