#include <algorithm>
#include <utility>

#include "transforms/core/text.hpp"
#include "transforms/edit/scalar_printer.hpp"
#include "transforms/edit/yaml/printer.hpp"
#include "transforms/edit/yaml/template_guard.hpp"
#include "transforms/syntax/tree/yaml_scalar.hpp"

namespace migrate {

/// An entry of a flow collection, with the text around it.
struct YamlPrinter::FlowItem {
  /// From the last line break, or from the comma before it, up to the entry.
  std::string lead;
  std::string text;
  /// The rest of its line, without the comma: a comment.
  std::string trail;
  /// An entry that stays where it is, and so has no `text`.
  const Node* kept = nullptr;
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

/// Appends `lead`, on a line of its own if the text so far ends in a comment.
void append_lead(std::string& text, std::string_view lead, std::string_view trail,
                 std::string_view new_line) {
  if (contains(trail, "#") && !is_break(char_at(lead, 0))) {
    text.append(new_line);
    lead.remove_prefix(skip_blanks(lead, 0));
  }
  text.append(lead);
}

/// A lead without that last line: the comment lines above an entry.
std::string lines_above(std::string_view lead) {
  return std::string(lead.substr(0, lead.size() - own_line(lead).size()));
}

/// Decides what stands before each entry, as entries come and go in order.
struct Leads {
  /// What followed the opening bracket, and what parts two entries within a line.
  std::string opening;
  std::string separator;
  /// The line break and indentation of the last old entry, or "" if it had no line of its own.
  std::string line;
  /// The lead of a removed entry. Its successor takes its line, and the comments above it stay.
  std::string inherited;

  std::string of_newcomer(bool is_first) {
    const std::string& within_line = is_first ? opening : separator;
    return lines_above(std::exchange(inherited, {})) + (line.empty() ? within_line : line);
  }

  std::string of_old(const std::string& lead, bool was_first, bool is_first) {
    line = own_line(lead);
    if (const std::string taken = std::exchange(inherited, {}); !taken.empty()) {
      return line.empty() ? taken : lines_above(taken) + lead;
    }
    if (!is_first) return was_first && line.empty() ? separator : lead;
    const bool joins_bracket = line.empty() || (own_line(opening).empty() && !contains(lead, "#"));
    return joins_bracket ? opening : lead;
  }

  std::string of_bracket(const std::string& lead) const {
    const std::string comments = lines_above(inherited);
    return comments.empty() || !own_line(lead).empty() ? comments + lead : inherited;
  }
};

}  // namespace

/// The entries as they will be, after one item for the opening bracket. `tail` gets what precedes
/// the closing one.
std::vector<YamlPrinter::FlowItem> YamlPrinter::flow_items(const Node& collection,
                                                           const Slots& slots,
                                                           std::string& tail) const {
  const auto gap_after = [&](std::size_t from, const Node* next) {
    const std::size_t to = next != nullptr ? next->entry_span().begin : collection.span.end - 1;
    return read_gap(Span(from, to).of(text_));
  };
  Gap gap = gap_after(collection.content + 1, collection.first);
  Leads leads{gap.lead, std::string(layout_.spacing()), std::string(own_line(gap.lead))};
  if (const Node* first = collection.first; first != nullptr && first->next != nullptr) {
    const std::string between = gap_after(first->span.end, first->next).lead;
    if (own_line(between).empty()) leads.separator = between;
  }
  // Entries within a line need no step, and that line can be the whole of a minified file.
  std::string step = leads.line;
  if (!step.empty()) step.erase(0, step.find('\n') + 1 + layout_.indentation(collection.content));
  std::vector<FlowItem> items = {{.trail = gap.trail}};
  for (const Draft::Slot& slot : slots) {
    const Node& child = *slot.node;
    if (slot.arrived && slot.left) continue;
    if (slot.arrived) {
      check_arrival(child, draft_, collection, collection.span.end);
      items.push_back({leads.of_newcomer(items.size() == 1), flow_entry(child, leads.line, step),
                       std::string(carried_comment(child))});
      continue;
    }
    const std::string lead = leads.of_old(gap.lead, &child == collection.first, items.size() == 1);
    gap = gap_after(child.span.end, child.next);
    if (!slot.left) {
      items.push_back({lead, "", gap.trail, &child});
      continue;
    }
    check_whole(child, child.entry_span());
    if (!own_line(lead).empty()) {
      leads.inherited = lead;
    } else if (!was_moved(child)) {
      items.back().trail += gap.trail;
    }
  }
  tail = leads.of_bracket(gap.lead);
  if (gap.has_comma && items.size() > 1) items.back().text += ',';
  return items;
}

/// Entries that stay are not written again, so only what lies between them is replaced.
void YamlPrinter::print_flow(const Node& collection, const Slots& slots, TextEdits& out) const {
  const Span whole(collection.content, collection.span.end);
  if (collection.first == nullptr && !contains(whole.of(text_), "#")) {
    print_filled_flow(collection, out);
    return;
  }
  if (!contains("{[", text_.substr(whole.begin, 1)) || whole.size() < 2 ||
      (collection.first != nullptr && collection.first->entry_span().begin == whole.begin)) {
    throw Refusal("the entry has no brackets");
  }
  std::string tail;
  const std::vector<FlowItem> items = flow_items(collection, slots, tail);
  const bool is_map = draft_.kind(collection) == Kind::Map;
  const bool has_comments = std::any_of(
      items.begin(), items.end(), [](const FlowItem& item) { return contains(item.trail, "#"); });
  if (items.size() == 1 && !has_comments && trim(tail).empty()) {
    out.push_back({whole, is_map ? "{}" : "[]"});
    return;
  }
  const std::string new_line = !has_comments ? ""
                                             : std::string(line_break_at(text_, whole.begin))
                                                   .append(layout_.column(whole.begin) + 1, ' ');
  std::size_t from = whole.begin;
  std::string written = (is_map ? '{' : '[') + items[0].trail;
  const auto replace_up_to = [&](std::size_t to) {
    if (Span(from, to).of(text_) != written) out.push_back(shrink(text_, {from, to}, written));
    written.clear();
  };
  for (std::size_t i = 1; i < items.size(); ++i) {
    append_lead(written, items[i].lead, items[i - 1].trail, new_line);
    if (const Node* kept = items[i].kept) {
      replace_up_to(kept->entry_span().begin);
      print_entry(*kept, out);
      from = kept->span.end;
    }
    written.append(items[i].text).append(i + 1 < items.size() ? "," : "").append(items[i].trail);
  }
  append_lead(written, tail, items.back().trail, new_line);
  written += is_map ? '}' : ']';
  replace_up_to(whole.end);
}

/// What was empty or null gets a line for each entry if its siblings have lines of their own.
void YamlPrinter::print_filled_flow(const Node& collection, TextEdits& out) const {
  const Span whole(collection.content, collection.span.end);
  const std::size_t begin = collection.entry_span().begin;
  std::string lead;
  std::string step;
  if (collection.parent != nullptr && collection.parent->style == Style::Flow &&
      starts_line(text_, begin)) {
    lead = layout_.new_line_like(begin);
    step = lead.substr(
        std::min(lead.size(), layout_.new_line_like(collection.parent->content).size()));
  }
  draft_.for_each_child(
      collection, [&](const Node& child) { check_arrival(child, draft_, collection, whole.end); });
  out.push_back({whole, (whole.empty() ? " " : "") + flow_children(collection, lead, step)});
}

std::string_view YamlPrinter::carried_comment(const Node& entry) const {
  const bool was_in_flow = !entry.inserted && entry.parent->style == Style::Flow;
  return was_in_flow ? layout_.comment_after(entry.span.end) : std::string_view{};
}

std::string YamlPrinter::flow_entry(const Node& node, std::string_view lead,
                                    std::string_view step) const {
  const Node& holder = *draft_.parent(node);
  const std::string value = flow_value(node, lead, step);
  return draft_.kind(holder) == Kind::List
             ? value
             : new_key(node, holder, true).append(layout_.spacing()) + value;
}

std::string YamlPrinter::flow_value(const Node& node, std::string_view lead,
                                    std::string_view step) const {
  const Kind kind = draft_.kind(node);
  const bool was_in_flow =
      !node.inserted && (node.style == Style::Flow || node.parent->style == Style::Flow);
  if (node.kind == Kind::Alias || (was_in_flow && kind == node.kind) || node.style == Style::Flow) {
    std::string text = edited(node, node.span);
    if (lead.empty() || !contains(text, "\n")) return text;
    // Every line of the value moves as far as its first, in the file's own tabs or spaces.
    const std::size_t old_margin = layout_.indentation(node.entry_span().begin);
    const std::string_view margin = lead.substr(lead.find('\n') + 1);
    if (margin.size() <= old_margin) return reindent(text, old_margin, margin.size());
    return replace_all(text, "\n", '\n' + std::string(margin.substr(old_margin)));
  }
  std::string properties;
  if (!node.inserted && node.span.begin < node.content) {
    properties.append(Span(node.span.begin, layout_.header_end(node)).of(text_)) += ' ';
  }
  return properties + (kind == Kind::Scalar ? flow_scalar(node) : flow_children(node, lead, step));
}

/// A scalar that is new, or that stood outside brackets.
std::string YamlPrinter::flow_scalar(const Node& node) const {
  if (node.inserted) return new_scalar(node, true);
  std::string value = final_value(node, draft_);
  const Draft::State* state = draft_.state(node);
  const bool is_set = state != nullptr && state->value;
  const bool is_plain = node.style == Style::Plain;
  if (is_plain && !is_set && value.empty()) return "null";
  // Quotes would turn whatever the template writes into a string.
  if (is_plain && is_templated(value) && contains(value, "{")) return value;
  const Style like =
      is_plain || node.style == Style::SingleQuoted ? node.style : Style::DoubleQuoted;
  return spell_scalar(value, is_set ? state->type : ValueType::AsFound, like, true);
}

std::string YamlPrinter::flow_children(const Node& node, std::string_view lead,
                                       std::string_view step) const {
  const std::string inner = lead.empty() ? "" : std::string(lead).append(step);
  const bool is_map = draft_.kind(node) == Kind::Map;
  const std::vector<const Node*> children = draft_.children(node);
  std::string text = is_map ? "{" : "[";
  if (!children.empty()) text += inner;
  for (const Node* child : children) {
    const bool is_last = child == children.back();
    const std::string_view comment = carried_comment(*child);
    const std::string_view between = inner.empty() ? layout_.spacing() : inner;
    text.append(flow_entry(*child, inner, step)).append(is_last ? "" : ",").append(comment);
    append_lead(text, is_last ? lead : between, comment,
                comment.empty() ? "" : layout_.new_line_like(child->span.end) + "  ");
  }
  return text + (is_map ? '}' : ']');
}

}  // namespace migrate
