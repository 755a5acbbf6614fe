#pragma once

#include <compare>
#include <optional>
#include <string>
#include <string_view>

namespace migrate {

/// A release number. Pre-release and build suffixes are ignored.
struct Version {
  int major = 0;
  int minor = 0;
  int patch = 0;

  /// Reads `1.18`, `v1.18.2` or `v1.19.0-rc.0`.
  static std::optional<Version> parse(std::string_view text);
  /// `v1.18`, or `v1.18.2` when the patch is not 0.
  std::string text() const;
  /// `1.18.0`: all three numbers, without the `v`.
  std::string number() const;
  Version series() const { return {major, minor, 0}; }

  friend auto operator<=>(const Version&, const Version&) = default;
};

}  // namespace migrate
