#pragma once

#include <cstdint>
#include <functional>
#include <string_view>

#include "transforms/syntax/promql/promql.hpp"

namespace migrate {

/// A label value that is no longer exposed.
struct ValueChange {
  std::string_view value;
  /// The value that takes its place, if any.
  std::string_view successor;
  /// Other software exposes the same value.
  bool is_common = false;
};

/// What a matcher has to do with such a value.
struct ValueMatch {
  enum class Kind : std::uint8_t {
    None,
    Literal,    ///< `part` spells the value.
    Redundant,  ///< `part` spells it, with its `|`, beside the successor.
    Pattern,    ///< A regular expression tells it from its successor.
  };

  Kind kind = Kind::None;
  std::string_view part;
};

ValueMatch match_value(const promql::Matcher& matcher, const ValueChange& change);

/// Whether series with this value pass all the selector's matchers on the label. A variable is
/// taken to pick one value.
bool admits(const promql::Term& selector, std::string_view label, std::string_view value);

/// A selector that `is_wanted` and whose series are added up across the label's values, or null.
const promql::Term* find_summed(const promql::Query& query, std::string_view label,
                                const std::function<bool(const promql::Term&)>& is_wanted);

}  // namespace migrate
