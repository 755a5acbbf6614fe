#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "transforms/core/move_all.hpp"
#include "transforms/core/text.hpp"
#include "transforms/edit/yaml/branches.hpp"
#include "transforms/edit/yaml/printer.hpp"
#include "transforms/edit/yaml/template_guard.hpp"

namespace migrate {

namespace {

/// A text of several lines as what follows its key, or "" if a block would need indicators.
std::string literal_block(std::string_view text, std::size_t column, std::string_view eol) {
  if (!contains(text, "\n") || is_space(text.front()) || contains(text, "\r") ||
      text.ends_with("\n\n"))
    return "";
  std::string block = std::string(text.ends_with('\n') ? " |" : " |-").append(eol);
  for (std::size_t line = 0; line < text.size(); line = next_line(text, line)) {
    const std::string_view content = Span(line, line_end(text, line)).of(text);
    block.append(content.empty() ? 0 : column, ' ').append(content).append(eol);
  }
  return block;
}

}  // namespace

void YamlPrinter::print_block(const Node& collection, const Slots& slots, TextEdits& out) const {
  if (is_empty(collection)) {
    print_emptied_block(collection, out);
    return;
  }
  std::size_t column = layout_.column(collection.content);
  if (draft_.kind(collection) != collection.kind && !collection.key().empty()) {
    column = layout_.column(collection.key_span.begin) + layout_.list_step(collection);
  }
  TextEdits edits;
  std::size_t at = line_start(text_, collection.content);
  if (const Node& first = *collection.first; was_moved(first) && takes_comments_along(first)) {
    at = layout_.comments_above(first).begin;
  }
  std::vector<const Node*> waiting;
  for (const Draft::Slot& slot : slots) {
    const Node& child = *slot.node;
    if (slot.arrived) {
      if (!slot.left) waiting.push_back(&child);
      continue;
    }
    print_arrivals(collection, waiting, at, column, edits);
    at = layout_.extent(child).end;
    if (slot.left) {
      erase_lines(child, false, edits);
    } else if (dirty_.contains(child)) {
      print_entry(child, edits);
    }
  }
  if (!draft_.state(collection)->rewrites.empty())
    at = std::max<std::size_t>(at, layout_.lines(collection).end);
  print_arrivals(collection, waiting, at, column, edits);
  if (!waiting.empty()) throw Refusal("a field would come under a template's condition");
  keep_dash(collection, slots, edits);
  move_all(edits, out);
}

/// The first entry of a list item shares its line with the dash, which goes to the new first entry.
void YamlPrinter::keep_dash(const Node& collection, const Slots& slots, TextEdits& edits) const {
  const Draft::Slot& first = slots.front();
  if (starts_line(text_, collection.content) || (!first.arrived && !first.left)) return;
  const Span dash(line_start(text_, collection.content), collection.content);
  const bool stays = std::any_of(slots.begin(), slots.end(), [&](const Draft::Slot& slot) {
    return slot.node == collection.first && !slot.arrived && !slot.left;
  });
  if (stays) edits.push_back({dash, std::string(dash.size(), ' ')});
  if (edits.empty()) return;
  if (!normalize(edits) || edits.front().span.begin < dash.begin)
    throw Refusal("two edits overlap");
  const Span all(dash.begin, std::max(layout_.lines(collection).end, edits.back().span.end));
  std::string lines = apply_edits(text_, all, edits);
  overwrite_margin(lines, dash.of(text_));
  edits = {shrink(text_, all, lines)};
}

void YamlPrinter::print_arrivals(const Node& collection, std::vector<const Node*>& waiting,
                                 std::size_t at, std::size_t column, TextEdits& out) const {
  if (waiting.empty()) return;
  Branch wanted = branch_in(draft_, *waiting.front());
  for (const Node* entry : waiting) wanted = common_branch(wanted, branch_in(draft_, *entry));
  const std::optional<std::size_t> place = place_for(region_, at, wanted);
  if (!place || (!region_.actions.empty() &&
                 !encloses(branch_inside(collection), branch_at(region_, *place))))
    return;
  at = *place;
  for (const Node* entry : waiting) check_arrival(*entry, draft_, collection, at);
  const std::string_view eol = line_break_at(text_, std::max<std::size_t>(at, 1) - 1);
  out.push_back({{at, at}, block_entries(waiting, branch_at(region_, at), column, eol)});
  waiting.clear();
}

void YamlPrinter::print_new_block(const Node& node, TextEdits& out) const {
  const bool is_list = draft_.kind(node) == Kind::List;
  const std::size_t step = is_list ? layout_.list_step(node) : layout_.map_step(node);
  std::vector<const Node*> waiting = draft_.children(node);
  if (!node.span.empty()) out.push_back({{layout_.header_end(node), node.span.end}, ""});
  print_arrivals(node, waiting, layout_.lines(node).end, layout_.column(node.key_span.begin) + step,
                 out);
  if (!waiting.empty()) throw Refusal("a field would come under a template's condition");
}

void YamlPrinter::print_emptied_block(const Node& collection, TextEdits& out) const {
  check_emptying(collection);
  const std::string empty = draft_.kind(collection) == Kind::Map ? "{}" : "[]";
  if (collection.key().empty()) {
    const Span dash(line_start(text_, collection.content), collection.content);
    out.push_back(
        {{dash.begin, dash.begin},
         std::string(dash.of(text_)).append(empty).append(line_break_at(text_, dash.begin))});
  } else {
    const std::size_t end = layout_.header_end(collection);
    out.push_back({{end, end}, ' ' + empty});
  }
  for (const Node& child : collection) erase_lines(child, false, out);
}

bool YamlPrinter::holds_moved(const Node& node) const {
  if (node.kind == Kind::Alias || !dirty_.contains(node)) return false;
  return std::any_of(node.begin(), Node::end(),
                     [&](const Node& child) { return was_moved(child) || holds_moved(child); });
}

/// Comments above a key normally stay. They follow it when its whole parent is taken apart.
bool YamlPrinter::takes_comments_along(const Node& entry) const {
  const Draft::State* parent = draft_.state(*entry.parent);
  return entry.parent->style == Style::Block && parent != nullptr &&
         (parent->removed || parent->kind) && !lands_in_flow(entry);
}

/// Comments go with a removed entry, but stay when its content lives on elsewhere without them.
void YamlPrinter::erase_lines(const Node& entry, bool keep_comments, TextEdits& out) const {
  const bool moved = was_moved(entry);
  check_whole(entry, layout_.lines(entry));
  if (moved ? !lands_in_flow(entry) : !keep_comments && !holds_moved(entry)) {
    Span lines = moved ? layout_.extent(entry) : layout_.lines(entry);
    if (moved && takes_comments_along(entry)) lines.begin = layout_.comments_above(entry).begin;
    if (!moved) check_removal(entry, lines);
    out.push_back({lines, ""});
    return;
  }
  if (!outputs_of(entry).empty()) throw Refusal("a template writes lines into it");
  Span lines = layout_.lines(entry);
  const bool is_block = entry.style == Style::Block;
  if (is_block) lines = {lines.begin, next_line(text_, lines.begin)};
  // An item's first entry may share the line of its dash, and then takes that line with it.
  if (!is_block || entry.content >= lines.end) {
    std::string kept(trim(layout_.own_comment(entry)));
    if (!kept.empty()) {
      kept.insert(0, layout_.indentation(lines.begin), ' ')
          .append(line_break_at(text_, lines.begin));
    }
    out.push_back({lines, kept});
  }
  if (!is_block) return;
  for (const Node& child : entry) erase_lines(child, moved || keep_comments, out);
}

std::string YamlPrinter::block_entries(const std::vector<const Node*>& entries, Branch from,
                                       std::size_t column, std::string_view eol) const {
  BranchWriter branches(region_, from, column, eol);
  std::string lines;
  for (const Node* entry : entries) {
    lines += branches.go_to(branch_in(draft_, *entry));
    lines += block_entry(*entry, column, eol);
  }
  return lines + branches.finish();
}

std::string YamlPrinter::fresh_block_entry(const Node& node, std::size_t column,
                                           std::string_view eol) const {
  const Node& holder = *draft_.parent(node);
  const bool is_item = draft_.kind(holder) == Kind::List;
  std::string head = std::string(column, ' ') + (is_item ? "-" : new_key(node, holder, false));
  if (const std::string block =
          is_item ? "" : literal_block(draft_.text(node), column + layout_.map_step(holder), eol);
      !block.empty())
    return head + block;
  if (node.kind == Kind::Scalar || is_empty(node)) {
    // New items line up with the old ones, which may stand apart from their dashes.
    const Node* like = is_item && !holder.inserted && holder.is_list() ? holder.first : nullptr;
    const std::size_t gap =
        like == nullptr ? 1 : skip_blanks(text_, like->key_span.end) - like->key_span.end;
    const std::string value =
        node.kind == Kind::Scalar ? new_scalar(node, false) : flow_children(node, "", "");
    return head.append(std::max<std::size_t>(gap, 1), ' ').append(value).append(eol);
  }
  if (!is_item) {
    const bool is_list = draft_.kind(node) == Kind::List;
    const std::size_t step = is_list ? layout_.list_step(node) : layout_.map_step(node);
    return head.append(eol).append(
        block_entries(draft_.children(node), branch_in(draft_, node), column + step, eol));
  }
  // The comments of an item's entries stand above its dash.
  std::string comments;
  std::string lines;
  BranchWriter branches(region_, branch_in(draft_, node), column + 2, eol);
  draft_.for_each_child(node, [&](const Node& child) {
    const std::string entry = block_entry(child, column + 2, eol);
    std::size_t at = 0;
    for (; at < entry.size() && is_comment_line(entry, at); at = next_line(entry, at)) {
      comments.append(column, ' ')
          .append(Span(skip_blanks(entry, at), next_line(entry, at)).of(entry));
    }
    lines.append(branches.go_to(branch_in(draft_, child))).append(entry, at);
  });
  lines += branches.finish();
  overwrite_margin(lines, head);
  return comments + lines;
}

/// The whole lines of an entry that arrives in a block collection.
std::string YamlPrinter::block_entry(const Node& node, std::size_t column,
                                     std::string_view eol) const {
  std::string lines =
      node.inserted ? fresh_block_entry(node, column, eol) : moved_entry(node, column, eol);
  std::vector<std::string_view> heads = enclosures_of(draft_, node);
  std::ranges::reverse(heads);
  for (const std::string_view head : heads) {
    lines = fmt::format("{0}{{{{- {1} }}}}{2}{3}{0}{{{{- end }}}}{2}", std::string(column, ' '),
                        head, eol, lines);
  }
  return lines;
}

std::string YamlPrinter::shifted(const Node& node, Span span, std::size_t from,
                                 std::size_t to) const {
  // Whole lines get a first line to follow, since `reindent` leaves that one where it is.
  const std::size_t added = span.begin == line_start(text_, span.begin) ? 1 : 0;
  const std::string text = std::string(added, '\n') + edited(node, span);
  if (trim(text).ends_with("-}}"))
    throw Refusal("its trim mark (-}}) would take the indentation of another line");
  // The key's line is not all there, so an action on it must not pass for one on its own line.
  return reindent(shift_outputs(':' + text, from, to, region_), from, to).substr(1 + added);
}

std::string YamlPrinter::moved_entry(const Node& node, std::size_t column,
                                     std::string_view eol) const {
  std::string lines;
  if (takes_comments_along(node)) {
    const std::string_view above = layout_.comments_above(node).of(text_);
    for (std::size_t at = 0; at < above.size(); at = next_line(above, at)) {
      lines.append(column, ' ').append(trim(Span(at, line_end(above, at)).of(above))).append(eol);
    }
  }
  const Node& holder = *draft_.parent(node);
  const bool is_item = draft_.kind(holder) == Kind::List;
  if (is_item && node.style == Style::Block) {
    if (std::string item = moved_item(node, column); !item.empty()) return lines + item;
  }
  lines.append(column, ' ').append(is_item ? "-" : new_key(node, holder, false));
  if (node.parent->style == Style::Flow) {
    const std::string value =
        shifted(node, node.span, layout_.indentation(node.span.begin), column + 1);
    return lines.append(" ").append(value).append(carried_comment(node)).append(eol);
  }
  if (node.key().empty() && node.style == Style::Block) {
    throw Refusal("a list item of several lines cannot become an entry");
  }
  const std::size_t end = layout_.extent(node).end;
  const std::size_t value =
      node.key().empty() ? node.key_span.end : text_.find(':', node.key_span.end) + 1;
  if (value == 0 || value > end) throw Refusal("the key has no value");
  return lines + shifted(node, {value, end}, layout_.column(node.key_span.begin), column);
}

/// A block collection as an item that starts on the line of its dash, or "" if it cannot be one.
std::string YamlPrinter::moved_item(const Node& node, std::size_t column) const {
  const Span extent = layout_.extent(node);
  if (!starts_line(text_, node.key_span.begin) && node.key().empty()) return {};
  if (node.key().empty()) return shifted(node, extent, layout_.column(node.key_span.begin), column);
  const bool has_bare_key = node.span.begin == node.content && layout_.own_comment(node).empty();
  if (!has_bare_key || draft_.kind(node) != node.kind || is_empty(node)) return {};
  const Span body(next_line(text_, node.key_span.end), extent.end);
  std::string item = shifted(node, body, layout_.column(node.content), column + 2);
  overwrite_margin(item, std::string(column, ' ') + '-');
  return item;
}

}  // namespace migrate
