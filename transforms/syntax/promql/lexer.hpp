#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "transforms/syntax/promql/promql.hpp"

namespace migrate::promql {

struct Token {
  enum class Type : std::uint8_t { End, Invalid, Name, Number, String, Range, Symbol };

  Type type = Type::End;
  Word word;
};

/// The length of the `$name`, `${name}`, `[[name]]` or `{{ action }}` that starts `text`, or 0.
std::size_t placeholder_length(std::string_view text);

/// Splits a query into tokens. Comments and a template's control actions count as space, and
/// placeholders are part of the name, number or string that they touch.
class Lexer {
 public:
  explicit Lexer(std::string_view text) : text_(text) {}

  Token next();

 private:
  void skip_space();
  bool skip_placeholder();
  Token word();
  Token string();
  Token range();
  Token symbol();
  Token token_from(std::size_t start, Token::Type type, bool templated = false) const;

  std::string_view text_;
  std::size_t at_ = 0;
};

}  // namespace migrate::promql
