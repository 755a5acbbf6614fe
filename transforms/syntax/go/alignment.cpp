#include "transforms/syntax/go/alignment.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <span>

#include "transforms/core/text.hpp"

namespace migrate::go {
namespace {

using Width = std::ptrdiff_t;

Width width_of(std::string_view text) {
  return std::ranges::count_if(text,
                               [](char c) { return (static_cast<unsigned>(c) & 0xC0U) != 0x80; });
}

/// The tokens that start on one line, `last` included.
struct TokenRow {
  const Tokens& tokens;
  std::size_t first;
  std::size_t last;

  /// The first token outside the line's own brackets that passes the test, or kNone.
  template <typename Test>
  std::size_t find(Test test) const {
    for (std::size_t i = tokens.after(first); i <= last; i = tokens.after(i)) {
      if (test(i)) return i;
    }
    return Tokens::kNone;
  }

  std::size_t after_names() const {
    return find([&](std::size_t i) {
      return tokens[i - 1] != "," && tokens.span(i - 1).end < tokens.span(i).begin;
    });
  }

  /// The tokens before which gofmt pads.
  std::vector<std::size_t> cell_starts() const {
    const std::size_t parent = tokens.parent(first);
    if (tokens.opens_members(parent)) {
      if (tokens[parent - 1] == "interface") return {};
      return {after_names(), tokens.is_string(last) ? last : Tokens::kNone};
    }
    if (tokens.opens_declarations(parent)) {
      return {after_names(), find([&](std::size_t i) { return tokens[i] == "="; })};
    }
    if (tokens[parent] == "{" && tokens[last] == "," && tokens.parent(last) == parent) {
      return {find([&](std::size_t i) { return tokens[i - 1] == ":"; })};
    }
    if (parent == Tokens::kNone && tokens[first] == "func" && tokens[last] == "}") {
      return {tokens.partner(last)};
    }
    return {};
  }
};

/// The runs of spaces that separate the cells of the line at `start`.
std::vector<Span> paddings(const Tokens& tokens, std::size_t start) {
  const std::string_view text = tokens.text();
  const std::size_t end = line_end(text, start);
  const TokenRow row{tokens, tokens.first_from(start), tokens.first_from(end) - 1};
  if (row.first > row.last || row.last >= tokens.size()) return {};

  std::vector<Span> gaps;
  for (const std::size_t cell : row.cell_starts()) {
    if (cell <= row.first || cell > row.last) continue;
    gaps.emplace_back(tokens.span(cell - 1).end, tokens.span(cell).begin);
  }
  const std::size_t tail = skip_blanks(text, tokens.span(row.last).end);
  if (tail < end) gaps.emplace_back(tokens.span(row.last).end, tail);
  gaps.erase(std::unique(gaps.begin(), gaps.end()), gaps.end());
  std::erase_if(gaps, [&](Span gap) { return gap.of(text).find_first_not_of(' ') != npos; });
  return gaps;
}

/// Numbers the sections that gofmt aligns separately: among the keys of a literal, a long one
/// starts a new section when its width is far from the geometric mean of those before it.
std::vector<std::size_t> sections_of(const std::vector<Width>& keys) {
  constexpr Width kShort = 40;
  constexpr double kRatio = 2.5;
  std::vector<std::size_t> sections;
  double logs = 0;
  for (std::size_t i = 0, first = 0; i < keys.size(); ++i) {
    const double own = std::log(static_cast<double>(keys[i]));
    if (i > 0 && std::max(keys[i - 1], keys[i]) > kShort &&
        std::abs(own - (logs / static_cast<double>(i - first))) >= std::log(kRatio)) {
      first = i;
      logs = 0;
    }
    logs += own;
    sections.push_back(first);
  }
  return sections;
}

/// Consecutive lines with one margin, all of which have cells.
class PaddedTable {
 public:
  PaddedTable(const Tokens& tokens, const TextEdits& edits) : tokens_(tokens), edits_(edits) {}

  /// Reads the table around the line at `start`, and returns where it ends.
  std::size_t read(std::size_t start) {
    const std::string_view text = tokens_.text();
    const std::size_t margin = skip_blanks(text, start) - start;
    const auto belongs = [&](std::size_t line) {
      return skip_blanks(text, line) - line == margin && !paddings(tokens_, line).empty();
    };
    if (!belongs(start)) return next_line(text, start);
    while (start > 0 && belongs(line_start(text, start - 1))) start = line_start(text, start - 1);
    for (; start < text.size() && belongs(start); start = next_line(text, start)) add_row(start);
    return start;
  }

  void straighten(TextEdits& result) {
    // Cells that start together form a column, unless keys regroup and the old columns mean
    // nothing.
    const std::vector<std::size_t> sections = sections_of(new_keys_);
    const bool regroups = sections.size() == shifts_.size() && sections != sections_of(old_keys_);
    std::map<std::pair<Width, std::size_t>, std::vector<Cell>> columns;
    for (const Cell& cell : cells_) {
      columns[{regroups ? cell.rank : cell.start, regroups ? sections[cell.row] : 0}].push_back(
          cell);
    }
    for (const auto& [column, cells] : columns) {
      for (std::size_t first = 0, end = 1; first < cells.size(); first = end++) {
        while (end < cells.size() && cells[end].row == cells[end - 1].row + 1) ++end;
        straighten(std::span(cells).subspan(first, end - first), regroups, result);
      }
    }
  }

 private:
  struct Cell {
    std::size_t row;
    /// Its position in the row.
    Width rank;
    /// The padding before it.
    Span gap;
    Width start;
    /// How much the edits widen the cell before it.
    Width growth;
  };

  Width growth_in(Span span) const {
    const auto begin_of = [](const TextEdit& edit) { return edit.span.begin; };
    Width growth = 0;
    for (auto edit = std::ranges::lower_bound(edits_, span.begin, {}, begin_of);
         edit != edits_.end() && span.contains(edit->span); ++edit) {
      growth += width_of(edit->text) - width_of(edit->span.of(tokens_.text()));
    }
    return growth;
  }

  void add_row(std::size_t start) {
    const std::string_view text = tokens_.text();
    std::size_t from = start;
    Width rank = 0;
    for (const Span gap : paddings(tokens_, start)) {
      const Span before(from, gap.begin);
      const Width growth = growth_in(before);
      if (rank == 0 && before.of(text).ends_with(':')) {
        old_keys_.push_back(width_of(trim(before.of(text))) - 1);
        new_keys_.push_back(old_keys_.back() + growth);
      }
      cells_.push_back(
          {shifts_.size(), rank++, gap, width_of(Span(start, gap.end).of(text)), growth});
      from = gap.end;
    }
    shifts_.push_back(0);
  }

  void straighten(std::span<const Cell> cells, bool anew, TextEdits& result) {
    for (const Cell& cell : cells) shifts_[cell.row] += cell.growth;
    const auto is_tight = [](const Cell& cell) { return cell.gap.size() == 1; };
    if (!anew && std::ranges::none_of(cells, is_tight)) return;
    const auto text_end = [&](const Cell& cell) {
      return cell.start - static_cast<Width>(cell.gap.size()) + shifts_[cell.row];
    };
    const Width start = text_end(*std::ranges::max_element(cells, {}, text_end)) + 1;
    for (const Cell& cell : cells) {
      const auto spaces = static_cast<std::size_t>(start - text_end(cell));
      if (spaces != cell.gap.size()) result.push_back({cell.gap, std::string(spaces, ' ')});
      shifts_[cell.row] = start - cell.start;
    }
  }

  const Tokens& tokens_;
  const TextEdits& edits_;
  std::vector<Cell> cells_;
  /// How far each row has moved to the right so far.
  std::vector<Width> shifts_;
  /// The widths of the rows' keys, before and after the edits.
  std::vector<Width> old_keys_;
  std::vector<Width> new_keys_;
};

}  // namespace

TextEdits realign(const Tokens& tokens, const TextEdits& edits) {
  TextEdits result;
  std::size_t done = 0;
  for (const TextEdit& edit : edits) {
    if (edit.span.begin < done) continue;
    PaddedTable table(tokens, edits);
    done = table.read(line_start(tokens.text(), edit.span.begin));
    table.straighten(result);
  }
  // Padding inside removed text is gone anyway.
  std::erase_if(result, [&](const TextEdit& padding) {
    const auto end_of = [](const TextEdit& edit) { return edit.span.end; };
    const auto edit = std::ranges::upper_bound(edits, padding.span.begin, {}, end_of);
    return edit != edits.end() && edit->span.overlaps(padding.span);
  });
  return result;
}

}  // namespace migrate::go
