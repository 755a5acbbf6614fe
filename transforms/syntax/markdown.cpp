#include "transforms/syntax/markdown.hpp"

#include <utility>
#include <vector>

#include "transforms/core/text.hpp"
#include "transforms/syntax/tree/source.hpp"

namespace migrate {
namespace {

constexpr std::size_t kCodeIndentation = 4;

/// A line without what quotes or indents it.
std::string_view line_content(std::string_view text, std::size_t line) {
  const std::string_view whole = Span(line, line_end(text, line)).of(text);
  return trim(whole.substr(std::min(whole.find_first_not_of(" \t>"), whole.size())));
}

void add_code(Region& region, Style style, Span span, std::string_view language) {
  Node& code = region.source->make_node(region, Kind::Scalar, style, span);
  region.source->set_key(code, {}, lowercase(language));
  if (style != Style::Verbatim) region.source->decode(code);
  region.roots.push_back(&code);
}

/// The fence that a line opens, such as "```" or "#+begin_src", or "".
std::string_view opening_fence(std::string_view line) {
  constexpr std::string_view kOrg = "#+begin_src";
  if (equal_ignoring_case(line.substr(0, kOrg.size()), kOrg)) return line.substr(0, kOrg.size());
  if (!line.starts_with("```") && !line.starts_with("~~~")) return {};
  const std::string_view fence = line.substr(0, line.find_first_not_of(line.front()));
  return line.find('`', fence.size()) == npos ? fence : std::string_view{};
}

bool closes(std::string_view fence, std::string_view line) {
  if (fence.front() == '#') return equal_ignoring_case(line, "#+end_src");
  return line.starts_with(fence) && line.find_first_not_of(fence.front()) == npos;
}

/// Returns the start of the closing line.
std::size_t read_fence(Region& region, std::size_t line, std::string_view opening) {
  const std::string_view text = region.text;
  const std::string_view fence = opening_fence(opening);
  const std::string_view info = trim(opening.substr(fence.size()));
  const std::size_t begin = next_line(text, line);
  std::size_t end = begin;
  while (end < text.size() && !closes(fence, line_content(text, end))) end = next_line(text, end);
  add_code(region, Style::Indented, {begin, end}, info.substr(0, info.find_first_of(" \t{,:")));
  return end;
}

void read_code_spans(Region& region, std::string_view line) {
  for (std::size_t open = line.find('`'); open != npos; open = line.find('`', open)) {
    const std::size_t begin = std::min(line.find_first_not_of('`', open), line.size());
    const std::size_t close = line.find(Span(open, begin).of(line), begin);
    if (close == npos) return;
    const Span code = span_of(Span(begin, close).of(line), region.text);
    add_code(region, Style::Verbatim, code, kInlineCode);
    open = close + (begin - open);
  }
}

/// A tab counts as four columns.
std::size_t indentation_of(std::string_view text, std::size_t line) {
  const std::string_view blanks = Span(line, skip_blanks(text, line)).of(text);
  return blanks.size() + (std::size_t{3} * count_bytes(blanks, [](char c) { return c == '\t'; }));
}

/// Returns the start of the block's last line. A fence inside it ends it.
std::size_t read_indented_code(Region& region, std::size_t first, std::size_t indentation) {
  const std::string_view text = region.text;
  std::size_t last = first;
  for (std::size_t line = first; line < text.size(); line = next_line(text, line)) {
    const std::string_view content = line_content(text, line);
    if (content.empty()) continue;
    if (indentation_of(text, line) < indentation || !opening_fence(content).empty()) break;
    last = line;
  }
  add_code(region, Style::Indented, {first, next_line(text, last)}, "");
  return last;
}

/// How much deeper than this line its own paragraphs stand: those of a list item, of an admonition
/// or tab of MkDocs, or of an HTML element.
std::size_t inner_indentation(std::string_view content, std::size_t bullet) {
  const bool holds_text =
      one_of(content.substr(0, 4), {"!!! ", "??? ", "???+", "=== "}) ||
      (content.starts_with('<') && !content.starts_with("</") && !content.starts_with("<!--"));
  return holds_text ? kCodeIndentation : bullet;
}

}  // namespace

void parse_markdown(Region& region) {
  const std::string_view text = region.text;
  // Where the text starts in each list item or other container that is open.
  std::vector<std::size_t> margins{0};
  // Org has no indented code.
  const bool knows_indented_code = !region.source->path().ends_with(".org");
  bool in_paragraph = false;
  for (std::size_t line = 0; line < text.size(); line = next_line(text, line)) {
    std::string_view content = line_content(text, line);
    const bool may_be_code = !std::exchange(in_paragraph, !content.empty() && content[0] != '#');
    if (content.empty()) continue;
    const std::size_t indentation = indentation_of(text, line);
    while (margins.back() > indentation) margins.pop_back();
    const std::size_t code_margin = margins.back() + kCodeIndentation;

    // A list item may open its fence on the line of its bullet.
    std::size_t bullet = content.find_first_not_of("-*+.)0123456789");
    bullet = bullet != npos && bullet > 0 && content[bullet] == ' ' ? bullet + 1 : 0;
    content = trim(content.substr(bullet));
    if (!opening_fence(content).empty()) {
      line = read_fence(region, line, content);
    } else if (knows_indented_code && may_be_code && indentation >= code_margin && bullet == 0) {
      line = read_indented_code(region, line, code_margin);
    } else {
      read_code_spans(region, content);
    }
    if (const std::size_t inner = inner_indentation(content, bullet); inner > 0)
      margins.push_back(indentation + inner);
  }
}

}  // namespace migrate
