#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "transforms/catalog/options.hpp"
#include "transforms/core/version_range.hpp"

namespace migrate {

/// What a repository's pins say about the release of one product that is running.
struct PinnedRelease {
  /// The oldest selected pin that keeps within one minor release.
  std::optional<Version> running;
  /// The oldest release that a selected pin allows.
  std::optional<Version> lowest;
  /// The oldest release that each pin allows, outside the selected paths too.
  std::vector<Version> named;
};
using PinnedReleases = std::map<std::string, PinnedRelease, std::less<>>;

/// Whether the rule's old form fails or has its new meaning at `target`. As a target, `v1.17` means
/// the newest patch of v1.17.
bool is_broken_at(const Rule& rule, Version target);
/// Whether an upgrade to `target` has to deal with the rule: the old form is broken there, or is
/// deprecated while the new form works.
bool is_due_at(const Rule& rule, Version target);

/// The rules that run for some options, and what is known about the releases.
class Selection {
 public:
  /// Throws OptionError for a pattern that matches no rule, or an upgrade that runs backwards.
  Selection(const Catalog& catalog, Options options);

  /// A copy with `--pins`, in which `take_pins` fills in each missing `--from`.
  Selection for_plan() const;
  /// A copy with only the rules that `keeps` accepts, and with other targets for some products.
  Selection narrowed(const std::function<bool(const Rule&)>& keeps,
                     const Releases& targets = {}) const;
  /// Returns whether any answer of this class may have changed.
  bool take_pins(PinnedReleases pinned);

  const Catalog& catalog() const { return *catalog_; }
  /// With every default target filled in.
  const Options& options() const { return options_; }
  const std::vector<const Rule*>& rules() const { return rules_; }
  bool runs(const Rule& rule) const;
  /// Rules about an old default that may matter, but make no edit without `--from`.
  const std::vector<const Rule*>& waiting_for_from() const { return waiting_for_from_; }
  /// Whether `--only` names the rule.
  bool is_requested(const Rule& rule) const;
  std::optional<Version> to(std::string_view product) const;

  // What `--from` says. Only these answers may justify an edit or hide a finding.
  std::optional<Version> from(std::string_view product) const;
  /// Whether the upgrade is known to go from before `release` to it or later.
  bool crosses(std::string_view product, Version release) const;
  /// The same for a rule's change, which may have come in several patch releases.
  bool crosses(const Rule& rule) const;

  // What `--from` says or, without it, the pins. Pins may have been raised already, so these
  // answers serve only to withhold an edit and to report.
  std::optional<Version> running(std::string_view product) const;
  bool may_cross(const Rule& rule) const;
  /// Without `--from`, any pin counts, and not only the oldest.
  bool may_run(std::string_view product, const VersionRange& releases) const;

 private:
  void choose_rules();

  const Catalog* catalog_;
  Options options_;
  PinnedReleases pinned_;
  bool starts_at_pins_ = false;
  /// The rules that `--only` and `--skip` leave, whatever the releases are.
  std::vector<const Rule*> wanted_;
  std::vector<const Rule*> rules_;
  std::vector<const Rule*> waiting_for_from_;
};

}  // namespace migrate
