#include <algorithm>
#include <charconv>
#include <unordered_map>

#include "transforms/core/text.hpp"
#include "transforms/syntax/tree/template_actions.hpp"

namespace migrate {
namespace {

/// The region is still being parsed, so its nodes are ours to change.
Node& while_parsing(const Node& node) {
  return const_cast<Node&>(node);  // NOLINT(cppcoreguidelines-pro-type-const-cast)
}

/// For each collection, the child that the last action followed. Actions come in order, so the next
/// search starts there.
using Cursors = std::unordered_map<const Node*, const Node*>;

const Node* child_before(const Node& node, std::size_t offset, Cursors& cursors) {
  if (node.kind == Kind::Alias || node.first == nullptr) return nullptr;
  const Node*& before = cursors[&node];
  for (const Node* child = before == nullptr ? node.first : before->next;
       child != nullptr && child->entry_span().begin <= offset; child = child->next) {
    before = child;
  }
  return before;
}

/// Marks what one action writes into, going down through the entries that precede it.
void mark_below(const Node& node, const Action& action, std::optional<std::size_t> column,
                Cursors& cursors) {
  const std::string_view text = node.region->text;
  const Node* before = child_before(node, action.span.begin, cursors);
  if (action.role != Action::Role::Lines) {
    if (before != nullptr) {
      mark_below(*before, action, column, cursors);
    } else if (node.kind == Kind::Scalar && action.span.begin < next_line(text, node.span.end)) {
      while_parsing(node).template_filled = true;
    }
    return;
  }
  if (!column) while_parsing(node).maybe_template_filled = true;
  const bool is_open = before != nullptr && (before->style == Style::Block || before->is_null());
  const std::size_t own = node.content - line_start(text, node.content);
  // A list may stand at the column of its key.
  if (is_open && (!column || *column > own || (*column == own && !before->is_map()))) {
    mark_below(*before, action, column, cursors);
  }
  const bool is_in_scalar = before != nullptr && before->span.contains(action.span) && !is_open;
  if (!is_in_scalar && (before == nullptr || (column ? *column <= own : !is_open))) {
    while_parsing(node).template_filled = true;
  }
}

}  // namespace

std::optional<std::size_t> output_column(std::string_view text, Span span) {
  const std::string_view action = span.of(text);
  const std::size_t own = span.begin - line_start(text, span.begin);
  const std::size_t call = action.rfind("indent");
  if (call == npos) {
    if (own == 0 || action.starts_with("{{-")) return {};
    return own;
  }
  std::size_t column = 0;
  const std::size_t digits = std::min(action.find_first_of("0123456789", call), action.size());
  std::from_chars(action.data() + digits, action.data() + action.size(), column);
  return column;
}

void mark_unseen(const Region& region) {
  const std::string_view text = region.text;
  Cursors cursors;
  std::size_t end_of_document = 0;
  for (const Action& action : region.actions) {
    const bool is_inline_control = action.is_control() && !starts_line(text, action.span.begin);
    const bool is_ytt_value = action.role == Action::Role::Value && text[action.span.begin] == '#';
    if (action.role != Action::Role::Lines && !is_inline_control && !is_ytt_value) continue;
    const auto next = std::partition_point(
        region.roots.begin(), region.roots.end(),
        [&](const Node* root) { return root->span.begin <= action.span.begin; });
    if (next == region.roots.begin()) continue;
    const Node& root = **(next - 1);
    if (end_of_document < root.span.end) end_of_document = document_end(text, root.span.end) - 1;
    if (end_of_document < action.span.begin) continue;
    const bool writes_lines = action.role == Action::Role::Lines;
    mark_below(root, action, writes_lines ? output_column(text, action.span) : std::nullopt,
               cursors);
  }
}

}  // namespace migrate
