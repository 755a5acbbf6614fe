#include "transforms/syntax/shell/output.hpp"

#include <re2/re2.h>

#include <algorithm>

#include "transforms/core/text.hpp"

namespace migrate {
namespace {

/// Enough of a line to tell what it is.
re2::StringPiece head_of_line(std::string_view text, std::size_t line) {
  constexpr std::size_t kLongest = 200;
  const std::string_view near = text.substr(line, kLongest);
  return {near.data(), line_end(near, 0)};
}

bool is_prompt(std::string_view text, std::size_t line) {
  return text.substr(skip_blanks(text, line)).starts_with("$ ");
}

bool is_lone_line_of_output(re2::StringPiece line) {
  static const RE2 form(
      // A flag and its description, in the layouts of pflag and kubectl.
      R"(^\s*(-\w, )?--[\w-]+([ =][^\s\\]+)?\s{2,}[A-Za-z]\S* +[A-Za-z])"
      R"(|^\s*(-\w, )?--[\w-]+=\S*:( |$))"
      // A synopsis.
      R"(|^\s*[\w./-]+( \S+)* \[(flags|options|command)\](\s|$))"
      // An error, a line of klog, or one that starts with the date and time.
      R"(|^Error( from server[^:]*)?: |^\s*([IWEF]\d{4} |\[?\d{4}[-/]\d\d[-/]\d\d[T ])\d\d:\d\d:\d\d)",
      RE2::Latin1);
  return RE2::PartialMatch(line, form);
}

bool heads_output(re2::StringPiece line) {
  static const RE2 form(
      // A table, `kubectl describe`, `kubectl explain`, and the list of a program's subcommands.
      R"(^\s*(NAME|NAMESPACE|CLUSTER)\s+[A-Z][-A-Z()/ \t]+$)"
      R"(|^(Name|KIND|GROUP):\s{3,}\S+$|^Available Commands:$)",
      RE2::Latin1);
  return RE2::PartialMatch(line, form);
}

/// Whether the line before is a prompt with a whole command that prints the state of a cluster.
bool follows_query(std::string_view text, std::size_t line) {
  static const RE2 form(R"(^\s*\$ [^<]* (get|describe|explain|logs|--help|-h)( [^<]*)?$)",
                        RE2::Latin1);
  if (line == 0) return false;
  const std::size_t above = line_start(text, line - 1);
  const std::string_view command = trim(Span(above, line).of(text));
  return is_prompt(text, above) && !command.ends_with('\\') && !command.ends_with('|') &&
         RE2::PartialMatch({command.data(), command.size()}, form);
}

/// It spares nearly every line of code the expressions.
bool may_be_output(std::string_view line) {
  const char first = char_at(trim(line), 0);
  return first == '-' || first == '[' || is_digit(first) || first != lower(first) ||
         contains(line, " [");
}

}  // namespace

std::size_t end_of_output(std::string_view text, std::size_t line) {
  const re2::StringPiece head = head_of_line(text, line);
  const bool is_candidate = may_be_output({head.data(), head.size()});
  if (!follows_query(text, line) && !(is_candidate && heads_output(head)))
    return is_candidate && is_lone_line_of_output(head) ? next_line(text, line) : line;
  while (line < text.size() && !is_prompt(text, line) &&
         skip_blanks(text, line) < line_end(text, line))
    line = next_line(text, line);
  return line;
}

std::vector<Span> find_output(std::string_view text) {
  std::vector<Span> passages;
  for (std::size_t line = 0; line < text.size();) {
    const std::size_t end = end_of_output(text, line);
    if (end > line) passages.emplace_back(line, end);
    line = std::max(end, next_line(text, line));
  }
  return passages;
}

}  // namespace migrate
