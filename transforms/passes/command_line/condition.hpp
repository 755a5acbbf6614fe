#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "transforms/passes/command_line/context.hpp"

namespace migrate::flags {

/// `v1.4..v1.12`, which leaves the second release out. Either end may be missing.
class ReleaseRange {
 public:
  /// Throws CatalogError at `where`.
  ReleaseRange(std::string_view text, const Node& where);

  bool holds(Version release) const;

 private:
  std::optional<Version> first_;
  std::optional<Version> end_;
};

/// An entry of a rule's `when` or `unless`.
class Condition {
 public:
  /// Throws CatalogError.
  explicit Condition(const Node& node);

  /// The places where it holds. None when it does not.
  std::vector<Location> matches(const FlagRuleContext& context) const;

 private:
  enum class Trait : std::uint8_t { None, Open, Piped };

  std::vector<Setting> candidates(const FlagRuleContext& context) const;
  bool accepts(const Setting& setting, const FlagRuleContext& context) const;

  std::vector<std::string_view> flags_;
  std::vector<std::string_view> items_;
  std::vector<std::string_view> fields_;
  bool operand_ = false;
  Trait trait_ = Trait::None;

  std::vector<std::string_view> values_;
  std::optional<double> at_least_;
  std::optional<ReleaseRange> version_;
  std::string_view same_as_;
  bool reused_ = false;
  bool literal_ = false;
};

}  // namespace migrate::flags
