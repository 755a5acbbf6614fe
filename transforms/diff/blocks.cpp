#include "transforms/diff/blocks.hpp"

#include <algorithm>
#include <dtl/dtl.hpp>

#include "transforms/core/text.hpp"

namespace migrate::diff {
namespace {

/// Edits this close are compared together, which finds the lines that a move leaves in place.
constexpr std::size_t kNearBytes = 512;
/// Comparing is quadratic at worst, so a cluster takes in no more neighbours past this size.
constexpr std::size_t kClusterBytes = 8192;

void add_block(TextEdits& blocks, Span span, std::string_view text) {
  if (blocks.empty() || blocks.back().span.end != span.begin) blocks.push_back({span, {}});
  blocks.back().span.end = span.end;
  blocks.back().text += text;
}

/// Takes only the edit script from dtl: its line numbers go wrong on large inputs.
void compare(std::string_view text, Span cluster, std::string_view after, TextEdits& blocks) {
  const std::string_view before = cluster.of(text);
  if (next_line(before, 0) == before.size() && next_line(after, 0) == after.size()) {
    if (before != after) add_block(blocks, cluster, after);
    return;
  }
  dtl::Diff<std::string_view> script(lines_of(before), lines_of(after));
  script.compose();
  std::size_t offset = cluster.begin;
  for (const auto& [line, step] : script.getSes().getSequence()) {
    if (step.type == dtl::SES_ADD) {
      add_block(blocks, {offset, offset}, line);
      continue;
    }
    if (step.type == dtl::SES_DELETE) add_block(blocks, {offset, offset + line.size()}, "");
    offset += line.size();
  }
}

/// The end of the lines that an edit touches.
std::size_t touched_end(std::string_view text, const TextEdit& edit) {
  const bool ends_with_lines = char_at(text, std::size_t{edit.span.end} - 1) == '\n' &&
                               (edit.text.empty() ? edit.span.empty() : edit.text.back() == '\n');
  return ends_with_lines ? edit.span.end : next_line(text, edit.span.end);
}

}  // namespace

std::vector<std::string_view> lines_of(std::string_view text) {
  std::vector<std::string_view> lines;
  for (std::size_t at = 0; at < text.size(); at += lines.back().size()) {
    lines.push_back(text.substr(at, next_line(text, at) - at));
  }
  return lines;
}

Span line_around(std::string_view text, std::size_t offset) {
  constexpr std::size_t kReach = 120;
  const std::size_t begin = offset - std::min(offset, kReach);
  const std::string_view near = Span(begin, offset + kReach).of(text);
  return Span(line_start(near, offset - begin), line_end(near, offset - begin)).shifted(begin);
}

TextEdits changed_blocks(std::string_view text, const TextEdits& edits) {
  TextEdits blocks;
  for (auto edit = edits.begin(); edit != edits.end();) {
    const std::size_t begin = line_start(text, edit->span.begin);
    std::size_t end = begin;
    std::size_t copied = begin;
    std::string after;
    bool moves_lines = false;
    const auto belongs = [&](std::size_t at) {
      return at < end || end == text.size() ||
             (moves_lines && at - end <= kNearBytes && end - begin < kClusterBytes);
    };
    do {
      after.append(text, copied, edit->span.begin - copied).append(edit->text);
      copied = edit->span.end;
      moves_lines |= contains(edit->text, "\n") || contains(edit->span.of(text), "\n");
      if (copied >= end) end = touched_end(text, *edit);
    } while (++edit != edits.end() && belongs(edit->span.begin));
    after.append(text, copied, end - copied);
    compare(text, {begin, end}, after, blocks);
  }
  return blocks;
}

}  // namespace migrate::diff
