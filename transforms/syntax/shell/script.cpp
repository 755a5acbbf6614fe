#include <algorithm>

#include "transforms/core/text.hpp"
#include "transforms/syntax/shell/output.hpp"
#include "transforms/syntax/shell/parser.hpp"
#include "transforms/syntax/tree/source.hpp"

namespace migrate {
namespace {

/// The end of the line at `begin`, with the lines that backslashes join to it.
std::size_t logical_line_end(const Region& region, std::size_t begin) {
  const std::string_view text = region.text;
  std::size_t line = begin;
  while (next_line(text, line) < text.size()) {
    const bool is_continued = char_at(text, line_end(text, line) - 1) == '\\';
    if (is_ignored_line(region, line) ? line == begin : !is_continued) break;
    line = next_line(text, line);
  }
  return line_end(text, line);
}

/// Recipes, variable values and the bodies of `define` may all hold commands.
std::size_t make_command_start(std::string_view line) {
  const std::size_t sign = line.find('=');
  const bool assigns = !line.starts_with('\t') && sign < line.find_first_of("#(\"'");
  return assigns ? line.find_first_not_of(" \t@", sign + 1) : line.find_first_not_of(" \t@-+");
}

std::size_t unit_command_start(std::string_view line) {
  if (!trim(line).starts_with("Exec") || !contains(line, "=")) return npos;
  return line.find_first_not_of(" \t@-+!:", line.find('=') + 1);
}

/// Returns where a shell command starts, after adding the JSON form if that is what stands there.
std::size_t read_instruction(Region& region, Span& span) {
  const std::string_view line = span.of(region.text);
  const std::size_t begin = skip_blanks(line, 0);
  const std::size_t end = std::min(line.find_first_of(" \t[", begin), line.size());
  const std::string name = lowercase(Span(begin, end).of(line));
  if (one_of(name, {"from", "arg", "env", "add", "copy"})) {
    // These hold no command, but may pin a version, which can be edited only in a scalar.
    region.roots.push_back(&region.source->make_node(region, Kind::Scalar, Style::Verbatim, span));
  }
  if (!one_of(name, {"run", "cmd", "entrypoint"})) return npos;
  std::size_t start = skip_blanks(line, end);
  while (name == "run" && line.substr(start).starts_with("--")) {
    start = skip_blanks(line, std::min(line.find(' ', start), line.size()));
  }
  if (line.substr(start).starts_with("<<")) {
    // A heredoc's lines are the script.
    const std::size_t body = next_line(region.text, span.end);
    const std::size_t mark = std::min(line.find_first_not_of("<-\"'", start), line.size());
    const std::string_view delimiter = line.substr(mark, line.find_first_of("\"' ", mark) - mark);
    const std::size_t stop = region.text.find("\n" + std::string(delimiter), span.end);
    if (stop < body) return start;
    span = {body, std::min(stop, region.text.size())};
    return 0;
  }
  if (char_at(line, start) != '[') return start;
  Node& list = region.source->make_node(region, Kind::Scalar, Style::Verbatim,
                                        {span.begin + start, span.end});
  region.source->set_key(list, {}, name);
  region.roots.push_back(&list);
  return npos;
}

void read_line(Region& region, Span& line) {
  const std::string_view text = line.of(region.text);
  const std::size_t output_end = end_of_output(region.text, line.begin);
  if (output_end > line.begin)
    line.end = line_end(region.text, line_start(region.text, output_end - 1));
  if (output_end > line.begin || trim(text).starts_with('#') || trim(text).starts_with(';')) {
    region.comments.push_back(line);
    return;
  }
  std::size_t start = 0;
  if (region.language == Language::Make) {
    start = make_command_start(text);
  } else if (region.language != Language::Shell) {
    start = region.language == Language::Systemd ? unit_command_start(text)
                                                 : read_instruction(region, line);
  }
  if (start == npos) return;
  const std::size_t roots = region.roots.size();
  try {
    parse_commands(region, {line.begin + start, line.end});
  } catch (const SyntaxError& error) {
    if (error.past_limit) throw;
    region.roots.resize(roots);
  }
}

/// Returns false for a session in a manual whose output, with an apostrophe say, is no shell.
bool read_whole_script(Region& region) {
  try {
    parse_commands(region, {0, region.text.size()});
    return true;
  } catch (const SyntaxError& error) {
    const bool is_session = trim(region.text).starts_with("$ ") && !contains(region.text, "<<");
    if (error.past_limit || !is_session) throw;
    region.roots.clear();
    region.comments.clear();
    return false;
  }
}

}  // namespace

void parse_script(Region& region) {
  if (region.language == Language::PowerShell) {
    parse_powershell(region);
  } else if (region.language != Language::Shell || !read_whole_script(region)) {
    for (std::size_t begin = 0; begin < region.text.size();) {
      Span line(begin, logical_line_end(region, begin));
      read_line(region, line);
      begin = next_line(region.text, line.end);
    }
  }
  // A substitution in a first word is complete before the command around it.
  std::stable_sort(region.roots.begin(), region.roots.end(),
                   [](const Node* a, const Node* b) { return a->span.begin < b->span.begin; });
}

}  // namespace migrate
