#include "transforms/edit/yaml/printer.hpp"

#include <algorithm>

#include "transforms/core/text.hpp"
#include "transforms/edit/scalar_printer.hpp"
#include "transforms/syntax/tree/yaml_scalar.hpp"

namespace migrate {
namespace {

bool is_quoted(Style style) { return style == Style::SingleQuoted || style == Style::DoubleQuoted; }

}  // namespace

YamlPrinter::YamlPrinter(const Region& region, const Draft& draft,
                         const std::vector<const Node*>& touched)
    : region_(region), draft_(draft), layout_(region), text_(layout_.text()), dirty_(touched) {}

void YamlPrinter::finish(TextEdits& edits) const {
  if (!normalize(edits)) throw Refusal("two edits overlap");
  const std::size_t size = region_.text.size();
  if (edits.empty() || edits.back().span.end <= size) return;
  // These edits reach the line break that the layout added. They become one, which ends without.
  auto first = edits.end() - 1;
  while (first != edits.begin() &&
         (first - 1)->span.end + (text_.size() - size) >= first->span.begin)
    --first;
  const std::size_t begin = line_start(text_, std::max<std::size_t>(first->span.begin, 1) - 1);
  while (first != edits.begin() && (first - 1)->span.begin >= begin) --first;
  const std::size_t from =
      first == edits.begin() ? begin : std::max<std::size_t>(begin, (first - 1)->span.end);
  std::string tail = apply_edits(text_, {from, text_.size()}, TextEdits(first, edits.end()));
  // A block scalar that now comes last needs the break that is part of its value.
  if (!ends_in_block_scalar(*region_.roots.back()) && !tail.empty()) {
    tail.resize(line_end(tail, line_start(tail, tail.size() - 1)));
  }
  edits.erase(first, edits.end());
  edits.push_back(shrink(region_.text, {from, size}, tail));
}

bool YamlPrinter::ends_in_block_scalar(const Node& node) const {
  if (node.kind == Kind::Alias || node.style == Style::Flow) return false;
  const std::vector<const Node*> children = draft_.children(node);
  if (!children.empty()) return ends_in_block_scalar(*children.back());
  return (node.style == Style::Literal || node.style == Style::Folded) &&
         node.value().ends_with('\n');
}

void YamlPrinter::print_entry(const Node& entry, TextEdits& out) const {
  if (!dirty_.contains(entry)) return;
  if (draft_.key(entry) != entry.key()) {
    const std::string key = spell_scalar(draft_.key(entry), ValueType::String, key_style(entry),
                                         entry.parent->style == Style::Flow);
    out.push_back({entry.key_span, key});
  }
  print_value(entry, out);
}

void YamlPrinter::print_value(const Node& node, TextEdits& out) const {
  if (!dirty_.contains(node) || node.kind == Kind::Alias) return;
  const Draft::State* state = draft_.state(node);
  print_scalar(node, draft_, out);
  if (state == nullptr || !state->slots) {
    for (const Node* child : dirty_.under(&node)) {
      if (!child->inserted) print_entry(*child, out);
    }
  } else if (node.kind == Kind::Scalar && !node.is_null()) {
    throw Refusal("a value stands where a map or list is needed");
  } else if (becomes_block(node)) {
    print_new_block(node, out);
  } else if (node.style == Style::Block) {
    print_block(node, *state->slots, out);
  } else {
    print_flow(node, *state->slots, out);
  }
}

std::string YamlPrinter::edited(const Node& node, Span span) const {
  TextEdits edits;
  print_value(node, edits);
  if (!normalize(edits) ||
      (!edits.empty() && !span.contains(Span(edits.front().span.begin, edits.back().span.end)))) {
    throw Refusal("two edits overlap");
  }
  return apply_edits(text_, span, edits);
}

std::string YamlPrinter::new_key(const Node& entry, const Node& holder, bool in_flow) const {
  const bool is_json = in_flow && is_written_as_json(holder);
  // Quotes that the old key needed are not carried into a new map.
  const bool is_renamed = draft_.key(entry) != entry.key();
  const Style own = holder.inserted && is_renamed ? Style::Plain : key_style(entry);
  const Style style = is_json ? Style::DoubleQuoted : own;
  return spell_scalar(draft_.key(entry), ValueType::String, style, in_flow) + ':';
}

std::string YamlPrinter::new_scalar(const Node& scalar, bool in_flow) const {
  const Node& holder = *draft_.parent(scalar);
  Style style = is_written_as_json(holder) ? Style::DoubleQuoted : Style::Plain;
  if (draft_.kind(holder) == Kind::List) {
    for (const Draft::Slot& slot : *draft_.state(holder)->slots) {
      if (slot.node == &scalar) break;
      // The quotes of a number say nothing about taste.
      const Node& before = slot.node->resolved();
      if (before.inserted || before.kind != Kind::Scalar || reads_as_non_string(before.value()))
        continue;
      style = is_quoted(before.style) ? before.style : Style::Plain;
    }
  }
  return spell_scalar(final_value(scalar, draft_), draft_.state(scalar)->type, style, in_flow);
}

bool YamlPrinter::is_empty(const Node& collection) const {
  return draft_.children(collection).empty();
}

bool YamlPrinter::was_moved(const Node& entry) const {
  const Draft::State* state = draft_.state(entry);
  return state != nullptr && state->parent != nullptr && !state->removed;
}

bool YamlPrinter::lands_in_flow(const Node& entry) const {
  const Node* holder = draft_.parent(entry);
  if (holder == nullptr) return false;
  if (holder->inserted || holder->style == Style::Block) return lands_in_flow(*holder);
  return !becomes_block(*holder);
}

/// An empty value under a block key gets lines of its own, unless it is a `{}` or `[]` that only
/// gains plain values.
bool YamlPrinter::becomes_block(const Node& node) const {
  if (node.first != nullptr || node.key().empty() || node.parent->style != Style::Block ||
      lands_in_flow(node)) {
    return false;
  }
  const std::vector<const Node*> children = draft_.children(node);
  return std::any_of(children.begin(), children.end(), [&](const Node* child) {
    return node.kind == Kind::Scalar || !child->inserted || child->kind != Kind::Scalar;
  });
}

}  // namespace migrate
