#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "transforms/syntax/tree/node.hpp"

namespace migrate {

/// How a YAML or JSON region is laid out, for new lines to copy.
class Layout {
 public:
  explicit Layout(const Region& region);

  /// The region's text, with a line break added if its last line has none.
  std::string_view text() const { return text_; }
  std::size_t column(std::size_t offset) const;
  /// The indentation of the line that holds `offset`.
  std::size_t indentation(std::size_t offset) const;
  /// The whole lines of an entry, with those of the template's actions that belong to it.
  Span lines(const Node& entry) const;
  /// Those lines, and the comments after them that are indented as part of the entry.
  Span extent(const Node& entry) const;
  /// The comment lines directly above an entry.
  Span comments_above(const Node& entry) const;
  /// The comment that follows `offset` on its line, past a comma, with the blanks before it.
  std::string_view comment_after(std::size_t offset) const;
  /// The comment on the line of an entry's key, or else the one that trails its value.
  std::string_view own_comment(const Node& entry) const;
  /// The line break before the line of `offset`, and that line's indentation.
  std::string new_line_like(std::size_t offset) const;
  /// What follows a colon or comma in brackets: a space, but nothing in compact JSON.
  std::string_view spacing() const { return is_compact_ ? "" : " "; }
  /// Where `key:` or `-` ends, with any anchor or tag.
  std::size_t header_end(const Node& entry) const;

  /// How far a map's entries stand in from its key, near `node`.
  std::size_t map_step(const Node& node) const;
  /// How far a list's dashes stand in from its key in that document, which may be not at all.
  std::size_t list_step(const Node& node) const;

 private:
  std::size_t step_of(const Node& block) const;

  std::string_view text_;
  bool is_compact_;
};

/// Whether the line that starts at `line` is one comment, of YAML or of a Go template.
bool is_comment_line(std::string_view text, std::size_t line);

/// Helm's `nindent 4` counts from the margin. Gives each such action in text that moves from the
/// column `from` to the column `to` its new number. Throws Refusal.
std::string shift_outputs(std::string_view text, std::size_t from, std::size_t to,
                          const Region& region);

/// Moves every line but the first from the column `from` to the column `to`.
std::string reindent(std::string_view text, std::size_t from, std::size_t to);

/// Writes `prefix`, such as `  - `, over the indentation of the first line that is no comment.
void overwrite_margin(std::string& lines, std::string_view prefix);

}  // namespace migrate
