#include "transforms/passes/fields/field_mentions.hpp"

#include <algorithm>

#include "transforms/catalog/params.hpp"
#include "transforms/core/text.hpp"
#include "transforms/views/files/file_set.hpp"

namespace migrate {
namespace {

/// How far from a mention its condition looks.
constexpr std::size_t kMentionReach = 4000;

/// The text of the value whose key is at `key`, by indentation alone, as the file may not parse.
/// After the `path` of a patch operation, that takes in its `value`.
std::string_view value_by_indentation(std::string_view text, Span key) {
  const std::size_t from = key.begin - std::min<std::size_t>(key.begin, kMentionReach);
  text = text.substr(from, key.end - from + kMentionReach);
  const std::size_t line = line_start(text, key.begin - from);
  const std::size_t column = text.find_first_not_of(" \t-", line) - line;
  std::size_t end = next_line(text, line);
  for (; end < text.size(); end = next_line(text, end)) {
    const std::size_t first = skip_blanks(text, end);
    const std::string_view rest = text.substr(first);
    const bool goes_on =
        first - end == column && (rest.starts_with("- ") || rest.starts_with("value:"));
    if (first - end <= column && !goes_on && !is_break(char_at(text, first))) break;
  }
  return Span(key.end - from, end).of(text);
}

/// A key or a step of a path, not a word in a sentence.
bool is_written_as_key(std::string_view text, Span word) {
  return char_at(text, word.begin - std::size_t{1}) == '/' ||
         std::string_view(":\"'=[").find(char_at(text, word.end)) != npos;
}

}  // namespace

std::vector<Mention> read_mentions(const Rule& rule, const Node& list) {
  if (list.is_scalar()) return {{&rule, std::string(list.text())}};
  std::vector<Mention> mentions;
  for (const Node& entry : list) {
    if (entry.is_scalar()) {
      mentions.push_back({&rule, std::string(entry.text())});
      continue;
    }
    const Params params(entry, {"word", "holding", "after"});
    const bool looks_ahead = params.has("holding");
    const auto confirm = [looks_ahead, words = params.texts(looks_ahead ? "holding" : "after")](
                             std::string_view text, Span at) {
      const Span behind(at.begin - std::min<std::size_t>(at.begin, kMentionReach), at.begin);
      const std::string_view near = looks_ahead ? value_by_indentation(text, at) : behind.of(text);
      return is_written_as_key(text, at) && std::ranges::any_of(words, [&](std::string_view word) {
               return contains_word(near, word);
             });
    };
    mentions.push_back({&rule, std::string(params.text("word")), confirm});
  }
  return mentions;
}

void excuse_in_objects(const std::vector<Mention>& mentions, const IndexedFile& file,
                       DiagnosticSink& report) {
  for (const Mention& mention : mentions) {
    if (!mention.confirm) continue;
    for (const Object& object : file.objects) {
      walk((*object.node)["spec"], [&](const Node& node) {
        if (node.key() == mention.word) report.understood(locate(node));
      });
    }
  }
}

}  // namespace migrate
