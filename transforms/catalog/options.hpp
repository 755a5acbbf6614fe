#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "transforms/catalog/catalog.hpp"

namespace migrate {

/// A release for each product.
using Releases = std::map<std::string, Version, std::less<>>;

/// What becomes of fixes that can cost something live.
enum class Unsafe : std::uint8_t {
  Report,  ///< They become manual findings.
  Offer,   ///< They stay changes, marked with their risk, for the user to decide.
  Apply,
};

/// Which values the outputs hide.
enum class Masking : std::uint8_t {
  Off,    ///< `--show-secrets`.
  Files,  ///< Secret data, private keys, and values that are named like a password or token.
  Live,   ///< Also the values of environment variables, since those of a cluster are in no file.
};

/// An acknowledged finding, from the configuration file.
struct IgnoreEntry {
  /// A glob over rule ids.
  std::string rule;
  /// Says whether a repository path is covered. Unset covers every path.
  std::function<bool(std::string_view)> covers;
  /// Where the entry is written, for the note when it matches nothing.
  std::string file;
  std::uint32_t line = 1;
  /// The patterns behind `covers`, by which the entry is looked up.
  std::vector<std::string> paths;
  /// When set, the entry covers only the fix that has this fingerprint.
  std::string fingerprint;
};

struct Options {
  /// Products left out take their default target.
  Releases to;
  Releases from;
  /// Globs over rule ids.
  std::vector<std::string> only;
  std::vector<std::string> skip;
  Unsafe unsafe = Unsafe::Report;
  std::optional<int> verbosity;
  /// `--pins`: raise the pinned versions, and make the edits that must land with them.
  bool pins = false;
  std::vector<IgnoreEntry> ignores;
  Masking masking = Masking::Files;
};

/// Options that make no sense. The message suggests what was meant.
struct OptionError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Reads `karmada=v1.18,capi=v1beta1` into `releases`. The product may be left out where only one
/// has that release. Throws OptionError.
void read_releases(const Catalog& catalog, std::string_view text, Releases& releases);

/// The glob over rule ids that was meant: `karmada-lease-flags` for `lease-flags`. Throws
/// OptionError when it matches no rule.
std::string read_rule_pattern(const Catalog& catalog, std::string_view pattern);

}  // namespace migrate
