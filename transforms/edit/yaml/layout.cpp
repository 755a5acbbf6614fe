#include "transforms/edit/yaml/layout.hpp"

#include "transforms/core/text.hpp"
#include "transforms/edit/edit.hpp"
#include "transforms/edit/yaml/template_guard.hpp"
#include "transforms/syntax/tree/source.hpp"
#include "transforms/syntax/tree/template_actions.hpp"

namespace migrate {
namespace {

constexpr std::size_t kUsualStep = 2;

bool is_nested_block(const Node& node, Kind kind) {
  return node.kind == kind && node.style == Style::Block && !node.inserted && !node.key().empty();
}

const Node* first_nested_block(const Node& node, Kind kind) {
  if (is_nested_block(node, kind)) return &node;
  if (node.kind == Kind::Alias) return nullptr;
  for (const Node& child : node) {
    if (const Node* found = first_nested_block(child, kind)) return found;
  }
  return nullptr;
}

/// A block collection under a key, as near to `node` as can be.
const Node* nearest_nested_block(const Node& node, Kind kind) {
  for (const Node* outer = &node; outer != nullptr; outer = outer->parent) {
    if (const Node* found = first_nested_block(*outer, kind)) return found;
  }
  return nullptr;
}

bool starts_action(std::string_view text, std::size_t line) {
  return text.substr(skip_blanks(text, line)).starts_with("{{");
}

/// Whether the line's own indentation must stay when its entry moves sideways.
bool keeps_its_column(std::string_view line) {
  // Jinja copies the blanks before a statement into its output, and so does Helm before `indent`.
  const std::string_view code = trim(line);
  if (code.starts_with("{%")) return true;
  const bool is_indented = contains_word(code, "indent") && !contains_word(code, "trim");
  return line.starts_with("{{-") ||
         (is_indented && code.starts_with("{{") && !code.starts_with("{{-"));
}

}  // namespace

bool is_comment_line(std::string_view text, std::size_t line) {
  const std::string_view rest = Span(skip_blanks(text, line), line_end(text, line)).of(text);
  return rest.starts_with('#') || (rest.starts_with("{{") && is_template_comment(rest) &&
                                   rest.ends_with("*/}}") && action_end(rest, 0) == rest.size());
}

std::string shift_outputs(std::string_view text, std::size_t from, std::size_t to,
                          const Region& region) {
  if (from == to || !contains(text, "{{")) return std::string(text);
  TextEdits edits;
  for (const Action& action : find_actions(text)) {
    const std::string_view code = action.span.of(text);
    const std::optional<Span> digits = indent_width(code);
    const bool is_output = action.role == Action::Role::Lines && code.starts_with("{{");
    if (!is_output && (!digits || action.role != Action::Role::Value)) continue;
    const std::optional<std::size_t> column = output_column(text, action.span);
    if (!column || (digits && (region.chart == nullptr || *column + to < from)))
      throw Refusal("it holds template output with a fixed indentation");
    if (digits)
      edits.push_back({digits->shifted(action.span.begin), std::to_string(*column + to - from)});
  }
  return apply_edits(text, edits);
}

Layout::Layout(const Region& region)
    : text_(region.source->with_final_break(region)),
      is_compact_(region.language == Language::Json &&
                  !is_space(char_at(region.text, region.text.find("\":") + 2))) {}

std::size_t Layout::column(std::size_t offset) const { return offset - line_start(text_, offset); }

std::size_t Layout::indentation(std::size_t offset) const {
  return column(skip_blanks(text_, line_start(text_, offset)));
}

Span Layout::lines(const Node& entry) const {
  return {line_start(text_, entry.entry_span().begin), next_line(text_, end_of_entry(entry))};
}

Span Layout::extent(const Node& entry) const {
  Span all = lines(entry);
  if (entry.style != Style::Block) return all;
  const std::size_t outer = column(entry.entry_span().begin);
  for (;;) {
    const std::size_t first = skip_blanks(text_, all.end);
    const std::string_view sign = text_.substr(first, 2);
    if (!sign.starts_with('#') || sign == "#@" || first - all.end <= outer) return all;
    all = {all.begin, next_line(text_, first)};
  }
}

Span Layout::comments_above(const Node& entry) const {
  const std::size_t end = line_start(text_, entry.entry_span().begin);
  const Node* before = nullptr;
  for (const Node* sibling = entry.parent->first; sibling != &entry; sibling = sibling->next) {
    before = sibling;
  }
  const std::size_t limit = before == nullptr ? 0 : extent(*before).end;
  std::size_t begin = end;
  while (begin > limit && starts_line(text_, entry.entry_span().begin)) {
    const std::size_t above = line_start(text_, begin - 1);
    if (above < limit || !is_comment_line(text_, above)) break;
    begin = above;
  }
  return {begin, end};
}

std::string_view Layout::comment_after(std::size_t offset) const {
  std::size_t begin = offset;
  if (const std::size_t comma = skip_blanks(text_, offset); char_at(text_, comma) == ',') {
    begin = comma + 1;
  }
  if (char_at(text_, skip_blanks(text_, begin)) != '#') return {};
  return Span(begin, line_end(text_, begin)).of(text_);
}

std::string_view Layout::own_comment(const Node& entry) const {
  if (entry.style == Style::Block) return comment_after(header_end(entry));
  if (entry.style != Style::Literal && entry.style != Style::Folded)
    return comment_after(entry.span.end);
  return comment_after(text_.find_first_of(" \t\r\n", entry.content));
}

std::string Layout::new_line_like(std::size_t offset) const {
  const std::size_t line = line_start(text_, offset);
  return std::string(line_break_at(text_, offset))
      .append(Span(line, skip_blanks(text_, line)).of(text_));
}

std::size_t Layout::header_end(const Node& entry) const {
  std::size_t end = entry.key_span.end;
  if (entry.parent != nullptr && entry.parent->is_map()) end = text_.find(':', end) + 1;
  for (std::size_t at = entry.span.begin; at < entry.content && contains("&!", text_.substr(at, 1));
       at = skip_blanks(text_, end)) {
    end = text_.find_first_of(" \t\r\n", at);
  }
  return end;
}

std::size_t Layout::step_of(const Node& block) const {
  // A lone carriage return ends a line for YAML, and then columns mean nothing.
  const std::size_t outer = column(block.key_span.begin);
  return std::max(column(block.content), outer) - outer;
}

std::size_t Layout::map_step(const Node& node) const {
  const Node* map = nearest_nested_block(node, Kind::Map);
  return map == nullptr ? kUsualStep : step_of(*map);
}

std::size_t Layout::list_step(const Node& node) const {
  const Node* list = nearest_nested_block(node, Kind::List);
  return list == nullptr ? map_step(node) : step_of(*list);
}

std::string reindent(std::string_view text, std::size_t from, std::size_t to) {
  std::string moved(text.substr(0, next_line(text, 0)));
  for (std::size_t at = moved.size(); at < text.size(); at = next_line(text, at)) {
    std::string_view line = Span(at, next_line(text, at)).of(text);
    const bool stays = is_break(line.front()) || keeps_its_column(line);
    if (!stays && to > from) moved.append(to - from, ' ');
    if (!stays && to < from) line.remove_prefix(std::min({from - to, skip_blanks(line, 0)}));
    moved.append(line);
  }
  return moved;
}

void overwrite_margin(std::string& lines, std::string_view prefix) {
  for (std::size_t at = 0; at < lines.size(); at = next_line(lines, at)) {
    const char first = char_at(lines, skip_blanks(lines, at));
    if (first == '#' || is_break(first)) continue;
    if (starts_action(lines, at) && skip_blanks(lines, at) - at < prefix.size())
      throw Refusal("a template's action would have to follow the dash of a list item");
    lines.replace(at, prefix.size(), prefix);
    return;
  }
}

}  // namespace migrate
