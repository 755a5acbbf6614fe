#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "transforms/model/value_test.hpp"
#include "transforms/passes/command_line/context.hpp"

namespace migrate::flags {

/// An entry of a rule's `when` or `unless`.
class Condition {
 public:
  /// Throws CatalogError.
  explicit Condition(const Node& node);

  /// The places where it holds for the context's line, or for that line with its other layers. None
  /// when it does not.
  std::vector<Location> matches(const FlagRuleContext& context, const CommandLine& flags) const;

 private:
  enum class Trait : std::uint8_t { None, Open, Piped, Installer };

  std::vector<Setting> candidates(const FlagRuleContext& context, const CommandLine& flags) const;
  bool accepts(const Setting& setting, const CommandLine& flags) const;

  std::vector<std::string_view> flags_;
  std::vector<std::string_view> items_;
  std::vector<std::string_view> fields_;
  bool operand_ = false;
  Trait trait_ = Trait::None;

  ValueTest value_;
  std::string_view same_as_;
  bool reused_ = false;
  bool literal_ = false;
};

}  // namespace migrate::flags
