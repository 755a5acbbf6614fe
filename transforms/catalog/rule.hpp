#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "transforms/core/version.hpp"
#include "transforms/syntax/tree/node.hpp"

namespace migrate {

/// What the old form does at the release that breaks it, which decides when the rule runs.
enum class Timing : std::uint8_t {
  /// It fails. The rule runs whatever the running release is.
  Fails,
  /// It is accepted and means something else. Fixed when the upgrade is known to cross the release,
  /// reported otherwise.
  Silent,
  /// Only an absent setting is affected. Runs when the upgrade is known to cross the release.
  Default,
  /// It matters during the upgrade alone. Runs unless the upgrade is known to be over.
  Upgrade,
  /// It keeps working. Fixes are notes unless `--only` selects the rule.
  Optional,
};

/// A rule's documentation, which the tests run.
struct Example {
  std::string_view file;
  std::string_view before;
  /// Empty for a rule that only reports.
  std::string_view after;
  /// A near miss, in a file of the same name, that the rule leaves alone.
  std::string_view keeps;
};

/// The shape of rules that no pass carries out.
constexpr std::string_view kBuiltIn = "built-in";
constexpr std::string_view kCommandLineShape = "command-line";
constexpr std::string_view kGoUpgradeShape = "go-upgrade";

/// One entry of the catalog. Its text lives as long as the catalog.
struct Rule {
  std::string_view id;
  std::string_view product;
  std::string_view title;
  std::string_view why;
  /// What a person does about it.
  std::string_view action;
  /// Upstream files, as `tag:path`.
  std::vector<std::string_view> evidence;
  Example example;

  /// The first release where the old form fails or changes meaning.
  Version breaks;
  /// Patch releases of earlier minor releases that have the same change.
  std::vector<Version> backports;
  std::optional<Version> deprecated;
  /// The first release where the new form works. Without it, that is every release.
  std::optional<Version> since;
  /// The last target that the rule applies to.
  std::optional<Version> until;
  /// When the old form stops working, if that is later than `breaks`. Only the reference shows it.
  std::string_view ends;
  Timing timing = Timing::Fails;
  /// `--set-verbosity` asks for it, whatever the releases are.
  bool sets_verbosity = false;
  /// Its edits are right only together with the new version, so only `--pins` makes them.
  bool with_pins = false;
  bool is_built_in = false;

  /// The pass that carries the rule out, and what it is given.
  std::string_view shape;
  const Node* with = nullptr;
  /// The rule's own map, for messages about mistakes in it.
  const Node* entry = nullptr;
};

}  // namespace migrate
