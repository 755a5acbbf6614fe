#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "transforms/passes/conversion/table.hpp"
#include "transforms/views/index.hpp"

namespace migrate {

/// Variables such as `${DRAIN_TIMEOUT:=5m}` in fields that become a number of seconds. Each becomes
/// `${DRAIN_TIMEOUT_SECONDS:=300}`, together with the places that set it.
class DurationVariables {
 public:
  DurationVariables() = default;
  /// Loads the files that name such a variable.
  DurationVariables(Index& index, const ConversionTable& table);

  /// What a value that is one such variable becomes.
  std::optional<std::string> in_seconds(std::string_view text) const;
  /// Adds a fix for the definitions of each variable that the fixes in `report` rename, and links
  /// them.
  void rename_definitions(DiagnosticSink& report) const;

 private:
  const Index* index_ = nullptr;
  std::vector<std::string> names_;
};

}  // namespace migrate
