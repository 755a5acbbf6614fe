#include "transforms/edit/render/hcl_printer.hpp"

#include <algorithm>

#include "transforms/core/text.hpp"
#include "transforms/edit/draft.hpp"
#include "transforms/syntax/hcl/parser.hpp"

namespace migrate {
namespace {

/// The entry with the comma after it, and with its lines if it has them to itself.
Span hcl_entry_extent(const Node& entry) {
  const std::string_view text = entry.region->text;
  const Span span = entry.entry_span();
  std::size_t end = skip_blanks(text, span.end);
  if (char_at(text, end) == ',') end = skip_blanks(text, end + 1);
  const std::string_view rest = text.substr(end, 2);
  const bool ends_line = rest.empty() || is_break(rest[0]) || rest[0] == '#' || rest == "//";
  if (starts_line(text, span.begin) && ends_line) {
    return {line_start(text, span.begin), next_line(text, end)};
  }
  return {span.begin, end};
}

bool holds_hcl_comment(const Node& collection, const TextEdits& removals) {
  const std::vector<Span>& comments = collection.region->comments;
  const auto first = std::ranges::lower_bound(comments, collection.span.begin, {}, &Span::begin);
  const auto last = std::ranges::lower_bound(comments, collection.span.end, {}, &Span::begin);
  return std::any_of(first, last, [&](Span comment) {
    const auto removal = std::ranges::lower_bound(
        removals, comment.end, {}, [](const TextEdit& edit) { return edit.span.end; });
    return removal == removals.end() || !removal->span.contains(comment);
  });
}

}  // namespace

TextEdits print_hcl_removals(const Node& collection, const Draft& draft) {
  const Draft::State* state = draft.state(collection);
  if (state == nullptr || !state->slots) return {};
  const std::string_view text = collection.region->text;
  TextEdits edits;
  const Node* last_kept = nullptr;
  // The removals since `last_kept`.
  std::size_t trailing = 0;
  for (const Draft::Slot& slot : *state->slots) {
    if (slot.arrived) throw Refusal("entries are not added to HCL");
    if (!slot.left) {
      last_kept = slot.node;
      trailing = 0;
      continue;
    }
    const bool is_heredoc = slot.node->is_scalar() && slot.node->text().ends_with('\n');
    if (is_heredoc) throw Refusal("a heredoc is not removed from HCL");
    edits.push_back({hcl_entry_extent(*slot.node), ""});
    ++trailing;
  }
  if (trailing == 0) return edits;

  if (last_kept == nullptr) {
    if (collection.style != Style::Flow || holds_hcl_comment(collection, edits)) return edits;
    const std::size_t open = text.find_first_of("([{", collection.span.begin);
    return {{{open + 1, collection.span.end - 1}, ""}};
  }
  // On one line, the last entries take the comma before them and leave the space after them.
  const Span tail(last_kept->span.end, state->slots->back().node->span.end);
  if (!contains(tail.of(text), "\n")) {
    edits.resize(edits.size() - trailing);
    edits.push_back({tail, ""});
  }
  return edits;
}

}  // namespace migrate
