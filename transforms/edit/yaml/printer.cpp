#include "transforms/edit/yaml/printer.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "transforms/core/move_all.hpp"
#include "transforms/core/text.hpp"
#include "transforms/edit/scalar_printer.hpp"
#include "transforms/edit/yaml/branches.hpp"
#include "transforms/edit/yaml/template_guard.hpp"
#include "transforms/syntax/tree/yaml_scalar.hpp"

namespace migrate {
namespace {

bool is_quoted(Style style) { return style == Style::SingleQuoted || style == Style::DoubleQuoted; }

}  // namespace

YamlPrinter::YamlPrinter(const Region& region, const Draft& draft,
                         const std::vector<const Node*>& touched)
    : region_(region), draft_(draft), layout_(region), text_(layout_.text()), dirty_(touched) {}

void YamlPrinter::print(const Node& document, TextEdits& out) const {
  if (region_.actions.empty()) return print_value(document, out);
  TextEdits edits;
  print_value(document, edits);
  if (!normalize(edits)) throw Refusal("two edits overlap");
  // A block around the first or last entry may begin before the document's text, or end after it.
  const Branch outer = branch_inside(document);
  const std::size_t begin = outer == nullptr ? 0 : outer->span.end;
  settle_template_edits(region_, {begin, document_end(text_, document.span.end)}, edits);
  move_all(edits, out);
}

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
  if (node.inserted) return draft_.text(node).ends_with('\n');
  return (node.style == Style::Literal || node.style == Style::Folded) &&
         node.value().ends_with('\n');
}

void YamlPrinter::print_entry(const Node& entry, TextEdits& out) const {
  const std::vector<std::string_view> heads = enclosures_of(draft_, entry);
  const std::size_t begin = entry.entry_span().begin;
  const std::string margin(heads.empty() ? 0 : layout_.column(begin), ' ');
  const std::string_view eol = heads.empty() ? "" : line_break_at(text_, begin);
  for (const std::string_view head : heads) {
    if (entry.parent->style == Style::Flow)
      throw Refusal("a template's condition cannot be written inside brackets");
    out.push_back({{begin, begin}, fmt::format("{{{{- {} }}}}{}{}", head, eol, margin)});
  }
  if (draft_.key(entry) != entry.key()) {
    const std::string key = spell_scalar(draft_.key(entry), ValueType::String, key_style(entry),
                                         entry.parent->style == Style::Flow);
    out.push_back({entry.key_span, key});
  }
  print_value(entry, out);
  for (std::size_t i = 0; i < heads.size(); ++i) {
    const std::size_t end = layout_.extent(entry).end;
    check_whole(entry, {begin, end});
    check_removal(entry, {begin, end});
    out.push_back({{end, end}, fmt::format("{}{{{{- end }}}}{}", margin, eol)});
  }
}

void YamlPrinter::print_value(const Node& node, TextEdits& out) const {
  if (node.kind == Kind::Alias) return;
  const Draft::State* state = draft_.state(node);
  if (state != nullptr) std::ranges::copy(state->rewrites, std::back_inserter(out));
  print_scalar(node, draft_, out);
  if (state == nullptr || !state->slots) {
    for (const Node* child : dirty_.under(&node)) {
      if (!child->inserted) print_entry(*child, out);
    }
  } else if (node.kind == Kind::Scalar && !node.is_null() && !state->relisted) {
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
  settle_template_edits(region_, span, edits);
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
