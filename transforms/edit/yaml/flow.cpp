#include <algorithm>

#include "transforms/core/text.hpp"
#include "transforms/edit/scalar_printer.hpp"
#include "transforms/edit/yaml/printer.hpp"
#include "transforms/edit/yaml/template_guard.hpp"
#include "transforms/syntax/yaml/scalar.hpp"

namespace migrate {

/// An entry of a flow collection, with the text around it.
struct YamlPrinter::FlowItem {
  /// From the last line break, or from the comma before it, up to the entry.
  std::string lead;
  std::string text;
  /// The rest of its line, without the comma: a comment.
  std::string trail;
};

namespace {

/// What lies between two entries, without its comma and cut at the first line break.
struct Gap {
  std::string trail;
  std::string lead;
  bool has_comma = false;
};

Gap read_gap(std::string_view text) {
  Gap gap{.lead = std::string(text)};
  for (std::size_t at = 0; at < text.size() && !gap.has_comma; ++at) {
    if (text[at] == '#') at = line_end(text, at);
    if (char_at(text, at) != ',') continue;
    gap.lead.erase(at, 1);
    gap.has_comma = true;
  }
  if (contains(gap.lead, "\n")) {
    gap.trail = gap.lead.substr(0, line_end(gap.lead, 0));
    gap.lead.erase(0, gap.trail.size());
  }
  return gap;
}

/// The last line break of a lead and the indentation after it, or "" for a lead within a line.
std::string_view own_line(std::string_view lead) {
  const std::size_t last = lead.rfind('\n');
  return last == npos ? std::string_view{}
                      : lead.substr(last - (char_at(lead, last - 1) == '\r' ? 1 : 0));
}

}  // namespace

/// The entries that stay, with a newcomer's text left empty. `tail` gets what precedes the bracket.
std::vector<YamlPrinter::FlowItem> YamlPrinter::flow_items(const Node& collection,
                                                           const Slots& slots,
                                                           std::string& tail) const {
  const auto gap_after = [&](std::size_t from, const Node* next) {
    const std::size_t to = next != nullptr ? next->entry_span().begin : collection.span.end - 1;
    return read_gap(Span(from, to).of(text_));
  };
  Gap gap = gap_after(collection.content + 1, collection.first);
  const std::string opening = gap.lead;
  const std::size_t outer = layout_.indentation(collection.content);
  const std::string_view first_line = own_line(opening);
  const std::string step(
      first_line.substr(std::min(first_line.size(), first_line.find('\n') + 1 + outer)));
  // The first item is the opening bracket.
  std::vector<FlowItem> items = {{.trail = gap.trail}};
  std::string separator = " ";
  std::string line(first_line);
  std::string inherited;
  for (const Draft::Slot& slot : slots) {
    const Node& child = *slot.node;
    if (slot.arrived) {
      if (slot.left) continue;
      check_arrival(child, draft_, collection, collection.span.end);
      const std::string within_line = items.size() == 1 ? opening : separator;
      std::string lead = inherited.substr(0, inherited.size() - own_line(inherited).size());
      items.push_back({lead + (line.empty() ? within_line : line), flow_entry(child, line, step)});
      inherited.clear();
      continue;
    }
    std::string lead = std::move(gap.lead);
    if (&child != collection.first && own_line(lead).empty()) separator = lead;
    line = own_line(lead);
    if (!inherited.empty() || (items.size() == 1 && line.empty())) {
      // It takes the line of the removed entry before it, and the comments above that one stay.
      const std::size_t kept = inherited.size() - (line.empty() ? 0 : own_line(inherited).size());
      lead = inherited.empty() ? opening : inherited.substr(0, kept) + (line.empty() ? "" : lead);
    }
    inherited.clear();
    gap = gap_after(child.span.end, child.next);
    if (!slot.left) {
      TextEdits edits;
      print_entry(child, edits);
      if (!normalize(edits)) throw Refusal("two edits overlap");
      items.push_back({lead, apply_edits(text_, child.entry_span(), edits), gap.trail});
      continue;
    }
    check_removal(child, child.entry_span());
    if (own_line(lead).empty()) {
      items.back().trail += gap.trail;
    } else {
      inherited = lead;
    }
  }
  const std::string comments = inherited.substr(0, inherited.size() - own_line(inherited).size());
  tail = comments + (comments.empty() || !own_line(gap.lead).empty()
                         ? gap.lead
                         : std::string(own_line(inherited)));
  if (gap.has_comma && items.size() > 1) items.back().text += ',';
  return items;
}

void YamlPrinter::print_flow(const Node& collection, const Slots& slots, TextEdits& out) const {
  const Span whole(collection.content, collection.span.end);
  if (collection.kind == Kind::Scalar) {
    out.push_back({whole, (whole.empty() ? " " : "") + flow_value(collection, "", "")});
    return;
  }
  if (!contains("{[", text_.substr(whole.begin, 1))) throw Refusal("the entry has no brackets");
  std::string tail;
  const std::vector<FlowItem> items = flow_items(collection, slots, tail);
  std::string inside;
  for (std::size_t i = 0; i < items.size(); ++i) {
    const bool has_comma = i > 0 && i + 1 < items.size();
    inside.append(items[i].lead)
        .append(items[i].text)
        .append(has_comma ? "," : "")
        .append(items[i].trail);
  }
  inside += tail;
  if (trim(inside).empty()) inside.clear();
  const bool is_map = draft_.kind(collection) == Kind::Map;
  out.push_back(shrink(text_, {whole, (is_map ? '{' : '[') + inside + (is_map ? '}' : ']')}));
}

std::string YamlPrinter::flow_entry(const Node& node, std::string_view lead,
                                    std::string_view step) const {
  const Node& holder = *draft_.parent(node);
  const std::string value = flow_value(node, lead, step);
  return draft_.kind(holder) == Kind::List ? value : new_key(node, holder, true) + ' ' + value;
}

std::string YamlPrinter::flow_value(const Node& node, std::string_view lead,
                                    std::string_view step) const {
  const Kind kind = draft_.kind(node);
  const bool was_in_flow =
      !node.fresh && (node.style == Style::Flow || node.parent->style == Style::Flow);
  if (node.kind == Kind::Alias || (was_in_flow && kind == node.kind) || node.style == Style::Flow) {
    const std::string text = edited(node, node.span);
    if (lead.empty() || !contains(text, "\n")) return text;
    // Every line of the value moves as far as its first, in the file's own tabs or spaces.
    const std::size_t old_margin = layout_.indentation(node.entry_span().begin);
    const std::string_view margin = lead.substr(lead.find('\n') + 1);
    if (margin.size() <= old_margin) return reindent(text, old_margin, margin.size());
    return replace_all(text, "\n", '\n' + std::string(margin.substr(old_margin)));
  }
  if (!node.fresh && node.span.begin < node.content)
    throw Refusal("its anchor or tag would be lost");
  if (kind == Kind::Scalar) {
    if (node.fresh) return new_scalar(node, true);
    const std::string value = final_value(node, draft_);
    const bool is_plain = node.style == Style::Plain;
    if (is_plain && (value.empty() || is_templated(value))) return value.empty() ? "null" : value;
    const Draft::State* state = draft_.state(node);
    const ValueType type = state != nullptr && state->value ? state->type : ValueType::AsFound;
    return spell_scalar(
        value, type,
        is_plain || node.style == Style::SingleQuoted ? node.style : Style::DoubleQuoted, true);
  }
  const std::string inner = lead.empty() ? "" : std::string(lead).append(step);
  std::string entries;
  draft_.for_each_child(node, [&](const Node& child) {
    if (!entries.empty()) entries += inner.empty() ? ", " : ",";
    entries.append(inner).append(flow_entry(child, inner, step));
  });
  if (!entries.empty()) entries += lead;
  return kind == Kind::Map ? '{' + entries + '}' : '[' + entries + ']';
}

}  // namespace migrate
