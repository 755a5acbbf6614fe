#include "transforms/syntax/promql/lexer.hpp"

#include <algorithm>

#include "transforms/core/text.hpp"

namespace migrate::promql {
namespace {

/// Looking no further for a placeholder's end keeps the lexer linear when there is none.
constexpr std::size_t kLongestPlaceholder = 512;

std::size_t length_through(std::string_view text, std::string_view closer) {
  const std::size_t found = text.substr(0, kLongestPlaceholder).find(closer, 2);
  return found == npos ? 0 : found + closer.size();
}

std::size_t identifier_end(std::string_view text, std::size_t offset) {
  while (is_identifier(char_at(text, offset))) ++offset;
  return offset;
}

/// The length of the action that starts `text` if it writes nothing itself, or 0.
std::size_t control_length(std::string_view text) {
  if (text.starts_with("{%")) return length_through(text, "%}");
  if (!text.starts_with("{{")) return 0;
  const std::size_t start = skip_blanks(text, char_at(text, 2) == '-' ? 3 : 2);
  const std::string_view keyword = text.substr(start, identifier_end(text, start) - start);
  const bool is_control = one_of(keyword, {"if", "else", "end", "range", "with"}) ||
                          text.substr(start).starts_with("/*");
  return is_control ? length_through(text, "}}") : 0;
}

/// Whether an action spells out a piece of query in a string, as `{{ printf "a{b=%q}" . }}` does.
bool hides_query(std::string_view word) {
  const std::size_t open = word.find_first_of("\"`");
  if (open == npos) return false;
  const std::string_view string = word.substr(open, word.rfind(word[open]) - open);
  return string.find_first_of("{(=") != npos;
}

}  // namespace

std::size_t placeholder_length(std::string_view text) {
  if (text.starts_with("${")) return length_through(text, "}");
  // Flux and Compose write a variable that is meant for Grafana with two dollar signs.
  if (text.starts_with("$$")) return 1;
  if (text.starts_with('$')) return is_identifier(char_at(text, 1)) ? identifier_end(text, 1) : 0;
  if (text.starts_with("[[") && is_identifier(char_at(text, 2))) return length_through(text, "]]");
  // In `{{{ .selector }}}` the first brace is the selector's own.
  if (text.starts_with("{{") && char_at(text, 2) != '{') return length_through(text, "}}");
  return 0;
}

Token Lexer::next() {
  skip_space();
  if (at_ == text_.size()) return token_from(at_, Token::Type::End);
  const char c = text_[at_];
  if (c == '"' || c == '\'' || c == '`') return string();
  if (is_identifier(c) || c == ':' || c == '.' || placeholder_length(text_.substr(at_)) > 0) {
    return word();
  }
  return c == '[' ? range() : symbol();
}

void Lexer::skip_space() {
  while (at_ < text_.size()) {
    if (is_space(text_[at_])) {
      ++at_;
    } else if (text_[at_] == '#') {
      at_ = next_line(text_, at_);
    } else if (const std::size_t length = control_length(text_.substr(at_)); length > 0) {
      at_ += length;
    } else {
      return;
    }
  }
}

bool Lexer::skip_placeholder() {
  const std::size_t length = placeholder_length(text_.substr(at_));
  at_ += length;
  return length > 0;
}

Token Lexer::word() {
  const std::size_t start = at_;
  const bool is_number = is_digit(text_[at_]) || text_[at_] == '.';
  bool templated = false;
  while (at_ < text_.size() && control_length(text_.substr(at_)) == 0) {
    const char c = text_[at_];
    if (is_identifier(c) || c == ':' || c == '.') {
      ++at_;
    } else if (skip_placeholder()) {
      templated = true;
    } else {
      break;
    }
  }
  if (hides_query(text_.substr(start, at_ - start))) return token_from(start, Token::Type::Invalid);
  return token_from(start, is_number ? Token::Type::Number : Token::Type::Name, templated);
}

Token Lexer::string() {
  const std::size_t start = at_++;
  const char quote = text_[start];
  bool templated = false;
  while (at_ < text_.size() && text_[at_] != quote) {
    // An action may hold quotes of its own.
    if (skip_placeholder()) {
      templated = true;
    } else {
      at_ = std::min(text_.size(), at_ + (text_[at_] == '\\' && quote != '`' ? 2 : 1));
    }
  }
  if (at_ == text_.size()) return token_from(start, Token::Type::Invalid);
  ++at_;
  Token token = token_from(start, Token::Type::String, templated);
  token.word.text = text_.substr(start + 1, at_ - start - 2);
  return token;
}

Token Lexer::range() {
  const std::size_t start = at_++;
  while (at_ < text_.size() && text_[at_] != ']') {
    if (!skip_placeholder()) ++at_;
  }
  if (at_ == text_.size()) return token_from(start, Token::Type::Invalid);
  ++at_;
  return token_from(start, Token::Type::Range);
}

Token Lexer::symbol() {
  const std::size_t start = at_;
  at_ += one_of(text_.substr(at_, 2), {"==", "!=", "=~", "!~", "<=", ">="}) ? 2 : 1;
  return token_from(start, Token::Type::Symbol);
}

Token Lexer::token_from(std::size_t start, Token::Type type, bool templated) const {
  const std::string_view written = text_.substr(start, at_ - start);
  return {type, {written, written, templated}};
}

}  // namespace migrate::promql
