#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "transforms/core/span.hpp"

namespace migrate {

/// Finds many words in one scan. Case is ignored and `_` equals `-`, as in flag names.
class WordSet {
 public:
  struct Match {
    /// Position in the list given to the constructor.
    std::size_t word;
    Span span;
  };

  explicit WordSet(std::vector<std::string> words);

  /// In lower case, and with `-` for `_`.
  const std::vector<std::string>& words() const { return words_; }
  bool occurs_in(std::string_view text) const;
  std::vector<Match> find_all(std::string_view text) const;

 private:
  struct Gram {
    std::uint32_t hash;
    std::uint32_t word;
    std::uint32_t offset;

    friend auto operator<=>(const Gram&, const Gram&) = default;
  };

  void add_grams(std::uint32_t word);
  template <typename OnMatch>
  bool scan(std::string_view text, OnMatch stop_at) const;
  bool stands_at(std::size_t word, std::string_view text, std::size_t offset) const;

  std::vector<std::string> words_;
  std::vector<std::size_t> short_words_;
  std::vector<Gram> grams_;
  /// For each hash, where to look in `grams_`, counted from 1; or 0 when no gram has it.
  std::vector<std::uint16_t> first_gram_;
  std::size_t stride_ = 1;
};

/// A set for `occurs_in` alone, made faster by leaving out words that hold a shorter one.
WordSet any_of_words(std::vector<std::string> words);

}  // namespace migrate
