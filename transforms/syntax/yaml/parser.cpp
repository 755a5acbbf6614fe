#include "transforms/syntax/yaml/parser.hpp"

#include <fmt/format.h>
#include <yaml.h>

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "transforms/core/limits.hpp"
#include "transforms/core/move_all.hpp"
#include "transforms/core/text.hpp"
#include "transforms/syntax/tree/source.hpp"
#include "transforms/syntax/tree/template_actions.hpp"
#include "transforms/syntax/tree/template_blocks.hpp"
#include "transforms/syntax/yaml/template_filled.hpp"

namespace migrate {
namespace {

std::string_view view_of(const yaml_char_t* text, std::size_t size = npos) {
  const auto* chars = reinterpret_cast<const char*>(text);  // NOLINT(*-reinterpret-cast)
  if (chars == nullptr) return {};
  return size == npos ? std::string_view(chars) : std::string_view(chars, size);
}

/// libyaml's events, one at a time.
class EventReader {
 public:
  /// Reads `part` of the text. Positions count from the start of the whole.
  EventReader(std::string_view whole, Span part) : offset_(part.begin) {
    const std::string_view text = part.of(whole);
    yaml_parser_initialize(&parser_);
    const auto* bytes = reinterpret_cast<const yaml_char_t*>(text.data());  // NOLINT(*-cast)
    yaml_parser_set_input_string(&parser_, bytes, text.size());
  }
  EventReader(const EventReader&) = delete;
  EventReader& operator=(const EventReader&) = delete;
  ~EventReader() {
    yaml_event_delete(&event_);
    yaml_parser_delete(&parser_);
  }

  const yaml_event_t& next() {
    yaml_event_delete(&event_);
    if (yaml_parser_parse(&parser_, &event_) == 0) {
      const bool in_reader = parser_.error == YAML_READER_ERROR;
      throw SyntaxError(offset_ + (in_reader ? parser_.problem_offset : parser_.problem_mark.index),
                        parser_.problem != nullptr ? parser_.problem : "out of memory");
    }
    event_.start_mark.index += offset_;
    event_.end_mark.index += offset_;
    return event_;
  }

 private:
  std::size_t offset_;
  yaml_parser_t parser_{};
  yaml_event_t event_{};
};

Style style_of(yaml_scalar_style_t style) {
  switch (style) {
    case YAML_SINGLE_QUOTED_SCALAR_STYLE:
      return Style::SingleQuoted;
    case YAML_DOUBLE_QUOTED_SCALAR_STYLE:
      return Style::DoubleQuoted;
    case YAML_LITERAL_SCALAR_STYLE:
      return Style::Literal;
    case YAML_FOLDED_SCALAR_STYLE:
      return Style::Folded;
    default:
      return Style::Plain;
  }
}

/// Builds nodes from the events for `masked`, which is ASCII and as long as the region's text.
class TreeBuilder {
 public:
  TreeBuilder(Region& region, std::string_view masked, Span part)
      : region_(region), source_(*region.source), masked_(masked), events_(masked, part) {}

  void build() {
    for (const auto* event = &events_.next(); event->type != YAML_STREAM_END_EVENT;
         event = &events_.next()) {
      if (event->type != YAML_DOCUMENT_START_EVENT) continue;
      anchors_.clear();
      region_.roots.push_back(&read(events_.next(), {}, 0));
    }
  }

 private:
  struct Anchor {
    Node* node;
    /// How many nodes it stands for, and how deep they go.
    std::size_t size;
    std::size_t height;
  };

  /// Skips white space and comments, and with `properties` also anchors and tags.
  std::size_t skip_to_token(std::size_t at, bool properties) const {
    while (at < masked_.size()) {
      const char c = masked_[at];
      if (c == '#') {
        at = next_line(masked_, at);
      } else if (properties && c == '&') {
        for (++at; is_identifier(char_at(masked_, at)) || char_at(masked_, at) == '-';) ++at;
      } else if (properties && c == '!') {
        at = std::min(masked_.find_first_of(" \t\r\n", at), masked_.size());
      } else if (is_space(c)) {
        ++at;
      } else {
        break;
      }
    }
    return at;
  }

  std::uint32_t content_of(const Node& node) const {
    return static_cast<std::uint32_t>(skip_to_token(node.span.begin, true));
  }

  Node& make(Kind kind, Style style, const yaml_event_t& event, Span key) {
    Node& node =
        source_.make_node(region_, kind, style, {event.start_mark.index, event.end_mark.index});
    node.key_span = key;
    return node;
  }

  Node& read(const yaml_event_t& event, Span key, std::size_t depth) {
    if (depth > limits::kNesting) throw SyntaxError::too_deep(event.start_mark.index);
    if (event.type == YAML_ALIAS_EVENT) return read_alias(event, key, depth);
    // The three kinds of event keep their anchor and tag in the same place.
    const std::string anchor(view_of(event.data.scalar.anchor));
    const bool has_properties = !anchor.empty() || event.data.scalar.tag != nullptr;
    // An alias means the anchor that starts last before it, so one inside this node outlasts it.
    if (!anchor.empty()) anchors_.erase(anchor);
    const std::size_t nodes_before = nodes_++;
    const std::size_t deepest_before = std::exchange(deepest_, depth);
    Node& node = event.type == YAML_SCALAR_EVENT
                     ? read_scalar(event, key, has_properties)
                     : read_collection(event, key, has_properties, depth);
    if (!anchor.empty())
      anchors_.emplace(anchor, Anchor{&node, nodes_ - nodes_before, deepest_ - depth});
    deepest_ = std::max(deepest_, deepest_before);
    return node;
  }

  Node& read_alias(const yaml_event_t& event, Span key, std::size_t depth) {
    Node& alias = make(Kind::Alias, Style::Plain, event, key);
    const auto anchor = anchors_.find(std::string(view_of(event.data.alias.anchor)));
    if (anchor == anchors_.end()) throw SyntaxError(alias.span.begin, "found an undefined alias");
    nodes_ += anchor->second.size;
    expanded_ += anchor->second.size;
    deepest_ = std::max(deepest_, depth + anchor->second.height);
    if (deepest_ > limits::kNesting) throw SyntaxError::too_deep(alias.span.begin);
    if (expanded_ > limits::kAliasExpansion + region_.text.size()) {
      throw SyntaxError(
          alias.span.begin,
          fmt::format("aliases expand past the limit of {} nodes", limits::kAliasExpansion), true);
    }
    alias.first = anchor->second.node;
    anchor->second.node->aliased = true;
    region_.aliases.push_back(&alias);
    return alias;
  }

  Node& read_scalar(const yaml_event_t& event, Span key, bool has_properties) {
    Node& node = make(Kind::Scalar, style_of(event.data.scalar.style), event, key);
    if (has_properties) node.content = std::min(content_of(node), node.span.end);
    const Span whole(node.content, node.span.end);
    if (node.style == Style::Literal || node.style == Style::Folded) end_at_last_text(node);
    const std::string_view value = view_of(event.data.scalar.value, event.data.scalar.length);
    const std::size_t quote = node.style == Style::Plain ? 0 : 1;
    const Span inner(whole.begin + quote, whole.end - quote);
    if (node.style > Style::DoubleQuoted || inner.of(masked_) != value) {
      const bool is_masked = whole.of(masked_) != whole.of(region_.text);
      is_masked ? source_.decode(node) : source_.set_value(node, value);
    }
    if (node.style == Style::Plain && region_.actions.empty()) reject_stray_action(node);
    return node;
  }

  /// libyaml ends a block scalar after its blank lines, which may be masked actions of the parent.
  void end_at_last_text(Node& node) const {
    const std::string_view text = region_.text;
    const std::size_t outer = node.key_span.begin - line_start(text, node.key_span.begin);
    std::size_t end = line_end(text, node.content);
    for (std::size_t line = next_line(text, end); line < node.span.end;
         line = next_line(text, line)) {
      const Span all(line, std::min<std::size_t>(line_end(text, line), node.span.end));
      const auto actions = actions_in(region_, all);
      const bool writes =
          !actions.empty() && actions.front().role == Action::Role::Lines &&
          actions.front().span.begin >= line &&
          output_column(text, actions.front().span).value_or(actions.front().span.begin - line) >
              outer;
      if (writes) end = line_end(text, actions.front().span.end);
      if (!trim(all.of(masked_)).empty()) end = line_end(text, line);
    }
    node.span = {node.span.begin, end};
  }

  /// Unmasked, an action on a line of its own can pass for the tail of a plain scalar.
  static void reject_stray_action(const Node& scalar) {
    if (scalar.value().size() == scalar.span.end - scalar.content) return;
    const std::string_view text = scalar.region->text;
    for (std::size_t line = next_line(text, scalar.content); line < scalar.span.end;
         line = next_line(text, line)) {
      const std::size_t first = skip_blanks(text, line);
      if (action_end(text, first) > first) throw SyntaxError(first, "found a template action");
    }
  }

  Node& read_collection(const yaml_event_t& start, Span key, bool has_properties,
                        std::size_t depth) {
    const bool is_map = start.type == YAML_MAPPING_START_EVENT;
    const bool is_flow = is_map ? start.data.mapping_start.style == YAML_FLOW_MAPPING_STYLE
                                : start.data.sequence_start.style == YAML_FLOW_SEQUENCE_STYLE;
    Node& node =
        make(is_map ? Kind::Map : Kind::List, is_flow ? Style::Flow : Style::Block, start, key);
    if (has_properties) node.content = content_of(node);
    if (is_map && masked_.substr(node.content).starts_with("{{")) {
      throw SyntaxError(node.content, "found a template action");
    }
    ChildAppender children(node);
    std::size_t end = node.content;
    const yaml_event_t* event = &events_.next();
    for (; event->type != YAML_MAPPING_END_EVENT && event->type != YAML_SEQUENCE_END_EVENT;
         event = &events_.next()) {
      const std::size_t dash = is_map || is_flow ? 0 : skip_to_token(end, false);
      children.add(is_map ? read_entry(*event, depth + 1)
                          : read(*event, {dash, is_flow ? 0 : dash + 1}, depth + 1));
      end = children.last()->span.end;
    }
    // An anchor after the collection's own belongs to its first key.
    if (node.first != nullptr)
      node.content = std::min(node.content, node.first->entry_span().begin);
    // A block collection's own end lies at the next token, past trailing comments.
    node.span = {node.span.begin, is_flow ? std::max(end, event->end_mark.index) : end};
    return node;
  }

  Node& read_entry(const yaml_event_t& event, std::size_t depth) {
    Span key(event.start_mark.index, event.end_mark.index);
    std::string_view name = key.of(region_.text);
    // Most keys are simple words, which need no node of their own.
    if (event.type != YAML_SCALAR_EVENT || event.data.scalar.style != YAML_PLAIN_SCALAR_STYLE ||
        event.data.scalar.length != key.size()) {
      const Node& written = read(event, {}, depth);
      key = written.span;
      name = written.is_scalar() ? written.text() : key.of(region_.text);
    }
    Node& value = read(events_.next(), key, depth);
    source_.set_key(value, key, name);
    return value;
  }

  Region& region_;
  Source& source_;
  std::string_view masked_;
  EventReader events_;
  std::unordered_map<std::string, Anchor> anchors_;
  std::size_t nodes_ = 0;
  std::size_t expanded_ = 0;
  std::size_t deepest_ = 0;
};

/// Adds the documents in `part` to the region, or else returns what went wrong. A limit is thrown,
/// since no masking can mend it.
std::optional<SyntaxError> try_to_build(Region& region, std::string_view masked, Span part) {
  const std::size_t roots = region.roots.size();
  const std::size_t aliases = region.aliases.size();
  try {
    TreeBuilder(region, masked, part).build();
    return {};
  } catch (const SyntaxError& error) {
    if (error.past_limit) throw;
    region.roots.resize(roots);
    region.aliases.resize(aliases);
    return error;
  }
}

/// The same, trying again with only the first branch of each block.
std::optional<SyntaxError> try_to_build_branches(Region& region, std::string& masked, Span part) {
  std::optional<SyntaxError> error = try_to_build(region, masked, part);
  if (!error) return {};
  std::vector<Span> unread = mask_alternatives(region.text, actions_in(region, part), masked);
  if (!unread.empty()) error = try_to_build(region, masked, part);
  if (!error) move_all(unread, region.unread);
  return error;
}

/// Each named template is a document of its own, and no part of the one that it stands in.
void build_definitions(Region& region, std::string& masked) {
  for (const Action& action : region.actions) {
    if (action.depth > limits::kNesting) throw SyntaxError::too_deep(action.span.begin);
    if (action.next == nullptr || definition_at(region, action.span.end) != &action) continue;
    const Span body(action.span.end, action.next->span.begin);
    const std::size_t roots = region.roots.size();
    const std::size_t unread = region.unread.size();
    const Span lines(std::min<std::size_t>(next_line(region.text, body.begin), body.end), body.end);
    if (trim(Span(body.begin, lines.begin).of(masked)).empty())
      try_to_build_branches(region, masked, lines);
    const auto is_block = [](const Node* root) { return root->style == Style::Block; };
    if (std::ranges::none_of(std::span(region.roots).subspan(roots), is_block)) {
      region.roots.resize(roots);
      region.unread.resize(unread);
      region.unread.push_back(body);
    }
    std::fill_n(masked.begin() + body.begin, body.size(), '\n');
  }
}

}  // namespace

void parse_yaml(Region& region) {
  // libyaml counts characters. With every other byte masked, those are byte offsets.
  std::string masked(region.text);
  for (char& c : masked) c = static_cast<unsigned char>(c) < 0x80 ? c : 'x';

  const Span all(0, masked.size());
  std::optional<SyntaxError> error = try_to_build(region, masked, all);
  if (!error && !contains(region.text, "#@")) return;
  region.actions = find_actions(region.text);
  if (error && !region.actions.empty()) {
    mask_actions(region.actions, masked);
    build_definitions(region, masked);
    error = try_to_build_branches(region, masked, all);
    std::ranges::stable_sort(region.roots, {}, [](const Node* root) { return root->span.begin; });
    std::ranges::sort(region.aliases, {}, &Node::span);
    std::ranges::sort(region.unread);
  }
  if (error) throw SyntaxError(*error);
  mark_template_filled(region);
}

}  // namespace migrate
