#include "transforms/engine/left_comments.hpp"

#include "transforms/core/text.hpp"

namespace migrate {
namespace {

/// The comment that stands right above the entry, at its indentation. Empty if there is none.
Span comment_above(const Node& entry) {
  if (entry.inserted || entry.region->language != Language::Yaml) return {};
  const std::string_view text = entry.region->text;
  const std::size_t begin = entry.entry_span().begin;
  if (!starts_line(text, begin) || line_start(text, begin) == 0) return {};
  const std::size_t line = line_start(text, begin);
  const std::size_t above = line_start(text, line - 1);
  const std::size_t mark = skip_blanks(text, above);
  if (text[mark] != '#' || mark - above != begin - line) return {};
  return {mark, line_end(text, mark)};
}

}  // namespace

void note_left_comments(PendingResults& pending) {
  for (Fix& fix : pending.fixes) {
    if (fix.is_withheld) continue;
    for (const Edit& edit : fix.edits) {
      if (edit.op != Edit::Op::Remove) continue;
      const Span comment = comment_above(*edit.node);
      if (comment.empty()) continue;
      fix.note(locate(*edit.node->region, comment),
               "the entry below this comment is removed; delete the comment if it is about that "
               "entry");
    }
  }
}

}  // namespace migrate
