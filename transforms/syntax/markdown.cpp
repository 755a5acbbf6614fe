#include "transforms/syntax/markdown.hpp"

#include "transforms/core/text.hpp"
#include "transforms/syntax/tree/source.hpp"

namespace migrate {
namespace {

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

}  // namespace

void parse_markdown(Region& region) {
  const std::string_view text = region.text;
  for (std::size_t line = 0; line < text.size(); line = next_line(text, line)) {
    std::string_view content = line_content(text, line);
    // A list item may open its fence on the line of its bullet.
    const std::size_t bullet = content.find_first_not_of("-*+.0123456789");
    if (bullet != npos && bullet > 0 && content[bullet] == ' ')
      content = trim(content.substr(bullet));
    if (opening_fence(content).empty()) {
      read_code_spans(region, content);
    } else {
      line = read_fence(region, line, content);
    }
  }
}

}  // namespace migrate
