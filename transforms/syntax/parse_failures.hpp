#pragma once

#include <string>
#include <utility>
#include <vector>

#include "transforms/syntax/tree/source.hpp"

namespace migrate {

/// The regions of a file that failed to parse.
class ParseFailures {
 public:
  explicit ParseFailures(const Source& source);

  /// What is wrong with the one around these bytes, or "" if they lie in none.
  std::string_view around(Span span) const;

 private:
  /// In order.
  std::vector<std::pair<Span, std::string>> failures_;
};

}  // namespace migrate
