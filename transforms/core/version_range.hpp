#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "transforms/core/version.hpp"

namespace migrate {

/// The releases that a version constraint allows, in Helm's syntax: `v1.17.5`, `1.8.x`, `~1.16`,
/// `>=1.16.0 <1.18`, `1.15 - 1.17 || ^2`.
class VersionRange {
 public:
  /// Empty for anything else, such as a branch or a variable.
  static std::optional<VersionRange> parse(std::string_view text);

  /// Reads a rule file's `v1.4..v1.12`, which leaves the second release out. Either end may be
  /// missing.
  static std::optional<VersionRange> parse_interval(std::string_view text);

  bool holds(Version release) const;
  /// The one release that it allows, if there is just one.
  std::optional<Version> exact() const;
  Version lowest() const;
  /// Whether it allows `release` or a later one.
  bool reaches(Version release) const;

 private:
  /// From `begin` to just before `end`.
  struct Interval {
    Version begin;
    Version end;
  };

  static std::optional<Interval> read_comparison(std::string_view sign, std::string_view number);
  static std::optional<Interval> read_conjunction(std::string_view text);

  std::vector<Interval> intervals_;
};

}  // namespace migrate
