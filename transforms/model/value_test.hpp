#pragma once

#include <functional>
#include <string_view>
#include <vector>

#include "transforms/catalog/params.hpp"

namespace migrate {

/// What a rule demands of a value that is written out. Each shape has its own keys for the checks.
class ValueTest {
 public:
  enum class Check : std::uint8_t {
    Is,
    IsNot,
    Matches,  ///< One of some globs.
    MatchesNone,
    IsFlagValue,  ///< Matches, or spells the same boolean.
    Contains,     ///< One of some words.
    LongerThan,
    AtLeast,
    TagIn,  ///< An image whose tag lies in a range of releases.
    IsDnsName,
  };

  /// Adds the check whose operand is the value of `key`, if that is given. Throws CatalogError.
  void add(Check check, const Params& params, std::string_view key);
  /// Whether the value passes every check.
  bool accepts(std::string_view value) const;

 private:
  std::vector<std::function<bool(std::string_view)>> checks_;
};

/// Whether two values are the same text, or spell the same boolean as Go reads it.
bool same_value(std::string_view a, std::string_view b);

}  // namespace migrate
