#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <string_view>
#include <vector>

#include "transforms/core/span.hpp"

namespace migrate::go {

/// The tokens of Go source, without its comments, and with brackets paired.
class Tokens {
 public:
  /// The position of no token. Like any position past either end, it reads as "".
  static constexpr std::size_t kNone = std::numeric_limits<std::uint32_t>::max();

  /// With `Fragment`, brackets need not pair up.
  enum class Extent : bool { Whole, Fragment };

  /// Throws SyntaxError.
  explicit Tokens(std::string_view text, Extent extent = Extent::Whole);

  std::string_view text() const { return text_; }
  const std::vector<Span>& comments() const { return comments_; }
  std::size_t size() const { return tokens_.size(); }

  std::string_view operator[](std::size_t i) const { return i < size() ? span(i).of(text_) : ""; }
  Span span(std::size_t i) const { return tokens_[i].span; }
  Span span(std::size_t first, std::size_t last) const {
    return {span(first).begin, span(last).end};
  }
  /// An identifier or a keyword.
  bool is_name(std::size_t i) const { return i < size() && tokens_[i].type == Type::Name; }
  bool is_string(std::size_t i) const { return i < size() && tokens_[i].type == Type::String; }
  /// A name that no dot precedes.
  bool is_free_name(std::size_t i) const { return is_name(i) && (*this)[i - 1] != "."; }
  /// Go inserts a semicolon after it.
  bool ends_statement(std::size_t i) const { return i < size() && tokens_[i].ends_statement; }
  /// The other bracket of a pair, and `i` itself for any other token.
  std::size_t partner(std::size_t i) const { return i < size() ? tokens_[i].partner : i; }
  /// The innermost opening bracket around the token, or kNone.
  std::size_t parent(std::size_t i) const { return i < size() ? tokens_[i].parent : kNone; }
  /// The next token that is not inside the brackets which `i` opens.
  std::size_t after(std::size_t i) const { return (partner(i) > i ? partner(i) : i) + 1; }
  /// The first token that starts at `offset` or later.
  std::size_t first_from(std::size_t offset) const;

  /// Whether `i` opens the fields of a struct or the methods of an interface.
  bool opens_members(std::size_t i) const;
  /// Whether `i` opens a `var`, `const` or `type` group.
  bool opens_declarations(std::size_t i) const;

 private:
  enum class Type : std::uint8_t { Name, Number, String, Mark };

  struct Token {
    Span span;
    std::uint32_t partner;
    std::uint32_t parent;
    Type type;
    bool ends_statement;
  };

  std::size_t read_comment(std::size_t offset);
  std::size_t read_token(std::size_t offset);
  void end_line();
  void pair_brackets();

  std::string_view text_;
  std::vector<Token> tokens_;
  std::vector<Span> comments_;
};

}  // namespace migrate::go
