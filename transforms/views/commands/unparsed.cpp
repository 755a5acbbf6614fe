#include "transforms/views/commands/unparsed.hpp"

#include <algorithm>

#include "transforms/core/sorted_spans.hpp"
#include "transforms/core/text.hpp"
#include "transforms/syntax/parse_failures.hpp"
#include "transforms/syntax/prose.hpp"
#include "transforms/views/commands/resolved_program.hpp"

namespace migrate {
namespace {

constexpr std::string_view kQuotes = "\"'`";
/// No command is longer.
constexpr std::size_t kMostWords = 100;

std::vector<std::string> executable_names(const Programs& programs) {
  std::vector<std::string> names;
  for (const ProgramRef& program : programs.all()) {
    for (const std::string_view name : program->is_stock ? Switches() : program->executables) {
      names.emplace_back(name);
      if (name.starts_with("kubectl-")) names.push_back(replace_all(name, "-", " "));
    }
  }
  return names;
}

bool is_one_of(char c, std::string_view signs) { return signs.find(c) != npos; }

/// The words from `at` to the end of the command, without the quotes and commas around them.
std::vector<Span> words_from(std::string_view text, std::size_t at) {
  std::vector<Span> words;
  char last_sign = 0;
  for (int depth = 0; at < text.size() && depth >= 0 && words.size() < kMostWords;) {
    std::size_t end = at;
    while (end < text.size() &&
           (is_identifier(text[end]) || !is_one_of(text[end], " \t\r\n\"'`\\[]()")))
      ++end;
    if (end == at || text[at] == ',') {
      const char c = text[at++];
      if (c == '\n' && !is_one_of(last_sign, ",\\") &&
          !continues_flags(Span(at, line_end(text, at)).of(text)))
        break;
      depth += static_cast<int>(is_one_of(c, "[(")) - static_cast<int>(is_one_of(c, "])"));
      if (!is_space(c)) last_sign = c;
      continue;
    }
    last_sign = text[end - 1];
    const Span word(std::exchange(at, end), last_sign == ',' ? end - 1 : end);
    if (one_of(word.of(text), {"&&", "||", "|", "#"})) break;
    if (!one_of(word.of(text), {"-", "+", "args:"})) words.push_back(word);
    if (last_sign == ';') break;
  }
  return words;
}

std::vector<Span> spans_of(std::span<const CommandLine> lines) {
  std::vector<Span> spans;
  for (const CommandLine& line : lines) {
    if (line.origin->is_scalar()) spans.push_back(locate_value(*line.origin).span);
    for (const Node* word : line.words) spans.push_back(locate_value(*word).span);
  }
  join_overlapping(spans);
  return spans;
}

Words make_words(Region& whole, const std::vector<Span>& spans) {
  ChildAppender list(whole.source->make_node(whole, Kind::List, Style::Flow,
                                             {spans.front().begin, spans.back().end}));
  for (const Span span : spans)
    list.add(whole.source->make_node(whole, Kind::Scalar, Style::Verbatim, span));
  return words_of(list.parent());
}

}  // namespace

UnparsedCommands::UnparsedCommands(const Programs& programs, std::set<std::string_view> subcommands)
    : programs_(&programs),
      executables_(executable_names(programs)),
      subcommands_(std::move(subcommands)) {}

std::vector<CommandLine> UnparsedCommands::find(const IndexedFile& file,
                                                std::span<const CommandLine> parsed) const {
  const std::string_view text = file.source.text();
  std::vector<CommandLine> lines;
  std::optional<std::vector<Span>> taken;
  std::optional<ParseFailures> failures;
  Region* whole = nullptr;
  for (const auto& [number, name] : executables_.find_all(text)) {
    const ProgramRef program = programs_->by_executable(replace_all(name.of(text), " ", "-"));
    if (!program || continues_before(text, name, "-.") ||
        !is_one_of(char_at(text, name.end), " \r\n\"'`,"))
      continue;
    if (!taken) taken = spans_of(parsed);
    if (overlaps_any(*taken, name) || is_prose(file.source, name.begin)) continue;
    std::vector<Span> words = words_from(text, name.end);
    // A server takes no operands, so a name that one follows stands in a list or a sentence.
    if (words.empty() || (!program->has_subcommands && text[words.front().begin] != '-') ||
        overlaps_any(*taken, words.front()))
      continue;
    const auto is_flag = [&](Span word) { return text[word.begin] == '-'; };
    if (!subcommands_.contains(words.front().of(text)) && std::ranges::none_of(words, is_flag))
      continue;
    if (!failures) failures.emplace(file.source);
    if (whole == nullptr) whole = &file.region().source->add_region(Language::Text, nullptr, 0);
    words.insert(words.begin(), name);
    const Words nodes = make_words(*whole, words);
    CommandLine& line =
        lines.emplace_back(line_of_words(program, {nodes.begin() + 1, nodes.end()}, nullptr));
    line.origin = nodes.front();
    line.is_helper = true;
    line.obstacle = failures->around(name).empty() ? "it is not in a form that can be edited safely"
                                                   : failures->around(name);
    // That a flag is missing counts only where the program starts a string, as it does in a call.
    const bool is_called = is_one_of(char_at(text, name.begin - 1), kQuotes) && !only_informs(line);
    line.extent = is_called ? CommandLine::Extent::Open : CommandLine::Extent::Layer;
  }
  return lines;
}

bool continues_flags(std::string_view line) {
  const std::size_t start = std::min(line.find_first_not_of(" \t\"'`-"), line.size());
  const std::string_view rest = line.substr(start);
  return line.substr(0, start).ends_with("--") || rest.starts_with("{{") ||
         rest.starts_with("{%") || rest.starts_with("args:");
}

}  // namespace migrate
