#include "transforms/syntax/shell/parser.hpp"

#include <utility>

#include "transforms/core/text.hpp"
#include "transforms/syntax/shell/messages.hpp"
#include "transforms/syntax/shell/output.hpp"
#include "transforms/syntax/tree/shell_word.hpp"
#include "transforms/syntax/tree/source.hpp"
#include "transforms/syntax/tree/template_actions.hpp"

namespace migrate {
namespace {

/// The open constructs in which a `)` does not end a substitution.
struct Nesting {
  std::size_t subshells = 0;
  std::size_t cases = 0;

  bool takes_parenthesis() const { return subshells + cases > 0; }
  void note(std::string_view token) {
    if (token == "(") ++subshells;
    if (token == ")" && subshells > 0) --subshells;
    if (token == "case") ++cases;
    if (token == "esac" && cases > 0) --cases;
  }
};

/// Whether a command may follow this word.
bool is_keyword(std::string_view word) {
  return one_of(word, {"{", "!", "if", "then", "elif", "else", "while", "until", "do"});
}

/// Whether output that is redirected there ends on a terminal, in a log or nowhere.
bool is_for_people(std::string_view target) {
  return one_of(target, {"1", "2"}) || target.starts_with("/dev/") ||
         target.starts_with(">(tee ") || target.ends_with(".log");
}

/// Whether reading the body as it stands would misread it. A manifest keeps its escapes, which then
/// move with their values.
bool needs_unescaping(std::string_view body) {
  if (contains(body, "\\\\\n") || contains(body, "\\\\\r")) return true;
  const bool is_manifest = contains(body, "apiVersion") && !trim(body).starts_with("#!");
  return !is_manifest && (contains(body, "\\$") || contains(body, "\\`"));
}

class ShellParser {
 public:
  ShellParser(Region& region, Span part)
      : region_(region), text_(region.text.substr(0, part.end)), at_(part.begin) {}

  void read() {
    read_commands('\0', 0);
    messages_.mark();
  }

 private:
  /// Reads commands up to and including `closer`, or to the end for NUL. In an array, line breaks
  /// separate words rather than commands.
  void read_commands(char closer, std::size_t depth, bool is_array = false) {
    if (depth > limits::kNesting) throw SyntaxError::too_deep(at_);
    const std::size_t begin = at_;
    const char outer_closer = std::exchange(closer_, closer);
    std::optional<ChildAppender> command;
    Nesting nesting;
    for (skip_space(); at_ < text_.size(); skip_space()) {
      const char c = text_[at_];
      if (c == closer && closer != '\0' && (c != ')' || !nesting.takes_parenthesis())) break;
      if (depth == 0 && !command && skip_output()) continue;
      if (c == '#') {
        skip_comment();
      } else if (arithmetic_end() > at_) {
        at_ = arithmetic_end();
      } else if (starts_redirection()) {
        read_redirection(command ? &command->parent() : nullptr, depth);
      } else if (std::string_view("\n;&|()").find(c) != npos) {
        read_operator(nesting, command ? command->last() : nullptr);
        if (!is_array) command.reset();
      } else {
        Node& word = read_word(depth);
        if (!command) nesting.note(word.span.of(text_));
        add_word(command, word);
      }
    }
    if (closer != '\0' && at_++ >= text_.size()) throw SyntaxError(begin, "unclosed substitution");
    closer_ = outer_closer;
  }

  void read_substitution(char closer, std::size_t depth, bool is_array = false) {
    messages_.read_substitution([&] { read_commands(closer, depth + 1, is_array); });
  }

  void read_operator(Nesting& nesting, const Node* word_before) {
    if (word_before != nullptr && at("()")) messages_.define(word_before->value());
    const std::string_view token = text_.substr(at_, at("||") ? 2 : 1);
    at_ += token.size();
    if (token == "(") messages_.open_group();
    // The parenthesis after a pattern of `case` closes no group.
    if (token == ")" && nesting.subshells > 0) messages_.close_group();
    nesting.note(token);
    if (token == "|") messages_.save();
    if (token == "\n") read_heredocs();
  }

  /// A manual shows what a command prints right beside it.
  bool skip_output() {
    if (!starts_line(text_, at_)) return false;
    const std::size_t end = end_of_output(text_, line_start(text_, at_));
    if (end <= at_) return false;
    region_.comments.emplace_back(at_, end);
    at_ = end;
    return true;
  }

  struct Heredoc {
    std::string_view delimiter;
    bool strips_tabs;
    bool is_quoted;
    const Node* command;
  };

  bool at(std::string_view token) const { return text_.substr(at_).starts_with(token); }

  void add_word(std::optional<ChildAppender>& command, Node& word) {
    if (!command) {
      command.emplace(region_.source->make_node(region_, Kind::List, Style::Block, word.span));
      region_.roots.push_back(&command->parent());
    }
    const Node* before = command->last();
    if (before != nullptr && before->value() == "function") messages_.define(word.value());
    if (before == nullptr || is_keyword(before->value()) || word.value() == "{")
      messages_.add(command->parent(), word.value());
    command->add(word);
    command->parent().span.end = word.span.end;
  }

  void skip_space() {
    while (at_ < text_.size()) {
      if (const std::size_t size = continuation_at(text_, at_); size > 0) {
        at_ += size;
        while (at_ < text_.size() && is_ignored_line(region_, at_)) {
          skip_comment();
          at_ = next_line(text_, at_);
        }
      } else if (is_blank(text_[at_]) || text_[at_] == '\r') {
        ++at_;
      } else {
        return;
      }
    }
  }

  void skip_comment() {
    const std::size_t end =
        std::min(text_.find_first_of(closer_ == '`' ? "`\n" : "\n", at_), text_.size());
    region_.comments.emplace_back(at_, end);
    at_ = end;
  }

  /// In `(( ))`, `<<` is a shift.
  std::size_t arithmetic_end() const {
    constexpr std::size_t kLongest = 200;
    if (!at("((")) return at_;
    const std::string_view near = text_.substr(at_, kLongest);
    const std::size_t close = near.substr(0, near.find('\n')).find("))");
    const bool is_whole = close != npos && near.find('(', 2) > close;
    return is_whole ? at_ + close + 2 : at_;
  }

  /// A manual's `<name>` stands for an argument.
  std::size_t placeholder_end() const {
    if (text_[at_] != '<' || !is_letter(char_at(text_, at_ + 1))) return at_;
    std::size_t end = at_ + 1;
    while (is_identifier(char_at(text_, end)) || char_at(text_, end) == '-') ++end;
    return char_at(text_, end) == '>' ? end + 1 : at_;
  }

  bool starts_redirection() const {
    std::size_t sign = at_ + (text_[at_] == '&' ? 1 : 0);
    while (text_[at_] != '&' && is_digit(char_at(text_, sign))) ++sign;
    const char c = char_at(text_, sign);
    return (c == '<' || c == '>') && char_at(text_, sign + 1) != '(' && placeholder_end() == at_;
  }

  void read_redirection(const Node* command, std::size_t depth) {
    const bool is_stderr = at("2>");
    at_ = text_.find_first_of("<>", at_);
    const bool moves_output = at(">") && !is_stderr;
    const bool is_string = at("<<<");
    const bool is_heredoc = at("<<") && !is_string;
    const bool strips_tabs = at("<<-");
    at_ = std::min(text_.find_first_not_of("<>&|", at_), text_.size()) + (strips_tabs ? 1 : 0);
    skip_space();
    if (at_ >= text_.size() || ends_word()) return;
    Node& target = read_word(depth);
    if (moves_output && !is_for_people(target.value())) messages_.save();
    const bool is_quoted = target.value() != target.span.of(text_);
    if (is_heredoc) heredocs_.push_back({target.value(), strips_tabs, is_quoted, command});
    if (is_string) {
      target.parent = command;
      region_.roots.push_back(&target);
    }
  }

  void read_heredocs() {
    for (const Heredoc& heredoc : std::exchange(heredocs_, {})) {
      const bool may_be_shift = !is_letter(char_at(heredoc.delimiter, 1));
      if (may_be_shift && has_shifts_) continue;
      std::size_t end = at_;
      while (end < text_.size() &&
             trim(Span(end, line_end(text_, end)).of(text_)) != heredoc.delimiter) {
        end = next_line(text_, end);
      }
      // Without its delimiter this was no heredoc, but a shift such as `1 << n`.
      if (end >= text_.size() && may_be_shift) {
        has_shifts_ = true;
        continue;
      }
      Style style = heredoc.strips_tabs ? Style::Indented : Style::Verbatim;
      if (!heredoc.is_quoted && needs_unescaping(Span(at_, end).of(text_))) style = Style::Heredoc;
      Node& body = region_.source->make_node(region_, Kind::Scalar, style, {at_, end});
      if (style != Style::Verbatim) region_.source->decode(body);
      body.parent = heredoc.command;
      region_.roots.push_back(&body);
      at_ = next_line(text_, end);
    }
  }

  bool ends_word() const {
    const char c = text_[at_];
    if (c == '<' || c == '>') return char_at(text_, at_ + 1) != '(' && placeholder_end() == at_;
    return is_space(c) || c == ';' || c == '&' || c == '|' || c == '(' || c == ')' ||
           (c == '`' && closer_ == '`');
  }

  /// Moves past one character, or one escape, variable, substitution or template action.
  void advance(std::size_t depth) {
    if (at("$((")) {
      at_ = std::min(text_.find("))", at_), text_.size() - 2) + 2;
    } else if (at("$(") || at("`")) {
      const bool is_backtick = at("`");
      at_ += is_backtick ? 1 : 2;
      read_substitution(is_backtick ? '`' : ')', depth);
    } else if (at("\\")) {
      at_ = std::min(at_ + std::max<std::size_t>(2, continuation_at(text_, at_)), text_.size());
    } else {
      at_ = std::max(at_ + 1, at("{#") ? at_ : action_end(text_, at_));
    }
  }

  void read_quoted(std::size_t depth, bool has_escapes) {
    const std::size_t begin = at_++;
    while (char_at(text_, at_) != text_[begin]) {
      if (at_ >= text_.size()) throw SyntaxError(begin, "unclosed quote");
      if (text_[begin] == '"' || (has_escapes && at("\\"))) {
        advance(depth);
      } else {
        ++at_;
      }
    }
    ++at_;
  }

  Node& read_word(std::size_t depth) {
    const std::size_t begin = at_;
    while (at_ < text_.size()) {
      const std::size_t continued = continuation_at(text_, at_);
      if (continued > 0 && is_space(char_at(text_, at_ + continued))) break;
      if (at("=(") || at("<(") || at(">(")) {
        const bool is_array = at("=(");
        at_ += 2;
        read_substitution(')', depth, is_array);
      } else if (ends_word()) {
        break;
      } else if (at("\"") || at("'")) {
        read_quoted(depth, at_ > begin && text_[at_ - 1] == '$');
      } else if (placeholder_end() > at_) {
        at_ = placeholder_end();
      } else {
        advance(depth);
      }
    }
    Node& word = region_.source->make_node(region_, Kind::Scalar, Style::Word, {begin, at_});
    if (word.value().find_first_of("\"'\\") != npos) region_.source->decode(word);
    return word;
  }

  Region& region_;
  std::string_view text_;
  std::size_t at_;
  char closer_ = '\0';
  /// Spares each further shift a search through the rest of the text.
  bool has_shifts_ = false;
  std::vector<Heredoc> heredocs_;
  Messages messages_;
};

}  // namespace

bool is_ignored_line(const Region& region, std::size_t line) {
  const char first = char_at(region.text, skip_blanks(region.text, line));
  if (region.language == Language::Systemd) return first == '#' || first == ';';
  return region.language == Language::Dockerfile && (first == '#' || is_break(first));
}

void parse_commands(Region& region, Span part) { ShellParser(region, part).read(); }

}  // namespace migrate
