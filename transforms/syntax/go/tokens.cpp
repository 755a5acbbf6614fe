#include "transforms/syntax/go/tokens.hpp"

#include <algorithm>

#include "transforms/core/text.hpp"
#include "transforms/syntax/tree/node.hpp"

namespace migrate::go {
namespace {

constexpr std::string_view kOpeners = "([{";
constexpr std::string_view kClosers = ")]}";

bool is_name_byte(char c) { return is_identifier(c) || static_cast<unsigned char>(c) >= 0x80; }

std::size_t end_of_string(std::string_view text, std::size_t begin) {
  const char quote = text[begin];
  for (std::size_t i = begin + 1; i < text.size(); ++i) {
    if (text[i] == quote) return i + 1;
    if (quote == '`') continue;
    if (text[i] == '\n') break;
    if (text[i] == '\\') ++i;
  }
  throw SyntaxError(begin, "a string is not closed");
}

/// Operators are split only as finely as it takes to tell `=`, `:` and `.` from their look-alikes.
std::size_t length_of_mark(std::string_view rest) {
  if (rest.starts_with("...")) return 3;
  if (rest.starts_with("++") || rest.starts_with("--")) return 2;
  const bool assigns_or_compares =
      char_at(rest, 1) == '=' && contains(":=!<>+-*/%&|^", rest.substr(0, 1));
  return assigns_or_compares ? 2 : 1;
}

}  // namespace

Tokens::Tokens(std::string_view text, Extent extent) : text_(text) {
  for (std::size_t i = 0; i < text.size();) {
    if (text[i] == '\n') end_line();
    if (is_space(text[i])) {
      ++i;
      continue;
    }
    const bool comment = text[i] == '/' && one_of(text.substr(i, 2), {"//", "/*"});
    i = comment ? read_comment(i) : read_token(i);
  }
  end_line();
  if (extent == Extent::Whole) pair_brackets();
}

std::size_t Tokens::read_comment(std::size_t offset) {
  if (text_[offset + 1] == '/') return comments_.emplace_back(offset, line_end(text_, offset)).end;
  const std::size_t close = text_.find("*/", offset + 2);
  if (close == npos) throw SyntaxError(offset, "a comment is not closed");
  if (contains(comments_.emplace_back(offset, close + 2).of(text_), "\n")) end_line();
  return close + 2;
}

std::size_t Tokens::read_token(std::size_t offset) {
  const char first = text_[offset];
  Type type = Type::Mark;
  std::size_t end = offset;
  if (is_name_byte(first)) {
    type = is_digit(first) ? Type::Number : Type::Name;
    while (is_name_byte(char_at(text_, end))) ++end;
    if (type == Type::Number && char_at(text_, end) == '.') ++end;
  } else if (first == '"' || first == '`' || first == '\'') {
    type = Type::String;
    end = end_of_string(text_, offset);
  } else {
    end += length_of_mark(text_.substr(offset));
  }
  tokens_.push_back({{offset, end}, static_cast<std::uint32_t>(size()), kNone, type, false});
  return end;
}

void Tokens::end_line() {
  if (tokens_.empty()) return;
  Token& last = tokens_.back();
  last.ends_statement =
      last.type != Type::Mark || one_of(last.span.of(text_), {")", "]", "}", "++", "--"});
}

void Tokens::pair_brackets() {
  std::uint32_t open = kNone;
  for (std::uint32_t i = 0; i < size(); ++i) {
    Token& token = tokens_[i];
    token.parent = open;
    if (token.type != Type::Mark) continue;
    const char mark = text_[token.span.begin];
    if (has(kOpeners, mark)) open = i;
    const std::size_t pair = kClosers.find(mark);
    if (pair == npos) continue;
    if ((*this)[open] != kOpeners.substr(pair, 1)) {
      throw SyntaxError(token.span.begin, "a bracket closes nothing");
    }
    token.partner = open;
    tokens_[open].partner = i;
    open = token.parent = tokens_[open].parent;
  }
  if (open != kNone) throw SyntaxError(span(open).begin, "a bracket is not closed");
}

std::size_t Tokens::first_from(std::size_t offset) const {
  const auto found = std::ranges::partition_point(
      tokens_, [&](const Token& token) { return token.span.begin < offset; });
  return static_cast<std::size_t>(found - tokens_.begin());
}

bool Tokens::opens_members(std::size_t i) const {
  return (*this)[i] == "{" && one_of((*this)[i - 1], {"struct", "interface"});
}

bool Tokens::opens_declarations(std::size_t i) const {
  return (*this)[i] == "(" && one_of((*this)[i - 1], {"var", "const", "type"});
}

}  // namespace migrate::go
