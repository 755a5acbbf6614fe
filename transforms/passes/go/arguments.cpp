#include "transforms/passes/go/arguments.hpp"

#include <fmt/format.h>

#include <unordered_map>

#include "transforms/core/text.hpp"

namespace migrate::go {
namespace {

/// Tokens from `first` up to, but not including, `end`.
struct TokenRange {
  std::size_t first;
  std::size_t end;
};

std::vector<TokenRange> arguments_of(const Tokens& tokens, std::size_t open) {
  std::vector<TokenRange> arguments;
  if (tokens[open] != "(") return arguments;
  const std::size_t close = tokens.partner(open);
  for (std::size_t first = open + 1; first < close; first = arguments.back().end + 1) {
    std::size_t end = first;
    while (end < close && tokens[end] != ",") end = tokens.after(end);
    arguments.push_back({first, end});
  }
  return arguments;
}

/// A name, or fields selected from one: evaluating it has no effect.
bool is_inert(const Tokens& tokens, TokenRange argument) {
  for (std::size_t i = argument.first; i < argument.end; ++i) {
    if (!tokens.is_name(i) && !one_of(tokens[i], {".", "&", "*"})) return false;
  }
  return argument.first < argument.end;
}

/// The argument with its comma, and its line if nothing else is on it. It is never the last.
Span extent_of(const Tokens& tokens, TokenRange argument) {
  const std::string_view text = tokens.text();
  const Span span = tokens.span(argument.first, argument.end);
  const std::size_t next = tokens.span(argument.end + 1).begin;
  if (!contains(Span(span.end, next).of(text), "\n")) return {span.begin, next};
  if (!starts_line(text, span.begin)) return {tokens.span(argument.first - 1).end, span.end};
  return {line_start(text, span.begin), next_line(text, span.end)};
}

/// Go refuses a variable or an import that is never read. This counts, for each name of one
/// top-level declaration or of the file, the reads beyond one for each time that it is declared.
class SpareReads {
 public:
  explicit SpareReads(const Code& code) : code_(code), tokens_(code.tokens()) {
    for (const std::size_t qualifier : code.qualifiers()) ++imports_[tokens_[qualifier]];
  }

  /// Takes the read at token `i` away, and says whether enough are left. Ask in rising order.
  bool take(std::size_t i) {
    if (code_.import_at(i) != nullptr) return --imports_[tokens_[i]] > 0;
    if (i >= counted_end_) count_around(i);
    Count& count = locals_[tokens_[i]];
    return --count.reads >= count.declarations || count.declarations == 0;
  }

 private:
  struct Count {
    int declarations = 0;
    int reads = 0;
  };

  void count_around(std::size_t i) {
    while (tokens_.parent(i) != Tokens::kNone) i = tokens_.parent(i);
    counted_end_ = tokens_.after(i);
    locals_.clear();
    // Walking backwards tells whether a list of names ends in an assignment.
    std::string_view list_end;
    for (std::size_t k = counted_end_ - 1; k > i; --k) {
      if (tokens_.ends_statement(k)) list_end = "";
      if (!tokens_.is_name(k) && tokens_[k] != ",") list_end = tokens_[k];
      if (!tokens_.is_free_name(k) || tokens_[k + 1] == ":") continue;
      const bool grouped = tokens_.opens_declarations(tokens_.parent(k)) &&
                           (tokens_[k - 1] == "(" || tokens_.ends_statement(k - 1));
      if (list_end == ":=" || tokens_[k - 1] == "var" || grouped) {
        ++locals_[tokens_[k]].declarations;
      } else if (list_end != "=") {
        ++locals_[tokens_[k]].reads;
      }
    }
  }

  const Code& code_;
  const Tokens& tokens_;
  std::unordered_map<std::string_view, int> imports_;
  std::unordered_map<std::string_view, Count> locals_;
  std::size_t counted_end_ = 0;
};

Removal plan_removal(const Tokens& tokens, std::size_t name, const MovedSymbol& symbol,
                     SpareReads& reads) {
  const std::vector<TokenRange> arguments = arguments_of(tokens, name + 1);
  const auto positions = symbol.drop.find(arguments.size());
  if (positions == symbol.drop.end()) return {.obstacle = "this is not a call of a known form"};
  Removal removal;
  for (const std::size_t position : positions->second) {
    const TokenRange argument = arguments[position - 1];
    if (!is_inert(tokens, argument)) {
      return {.obstacle = fmt::format("argument {}, which has to go, may have effects", position)};
    }
    const std::size_t root = tokens.is_name(argument.first) ? argument.first : argument.first + 1;
    if (!reads.take(root)) {
      return {.obstacle = fmt::format("without argument {}, {} is unused", position, tokens[root])};
    }
    removal.spans.push_back(extent_of(tokens, argument));
  }
  return removal;
}

}  // namespace

std::map<std::size_t, Removal> drop_arguments(
    const Code& code, const std::map<std::size_t, const MovedSymbol*>& calls) {
  std::map<std::size_t, Removal> removals;
  if (calls.empty()) return removals;
  SpareReads reads(code);
  for (const auto& [name, symbol] : calls) {
    removals[name] = plan_removal(code.tokens(), name, *symbol, reads);
  }
  return removals;
}

}  // namespace migrate::go
