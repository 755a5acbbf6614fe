#include "transforms/catalog/selection.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <utility>

#include "transforms/catalog/params.hpp"
#include "transforms/core/text.hpp"

namespace migrate {
namespace {

void require_a_match(const Catalog& catalog, const std::string& pattern) {
  std::vector<std::string> ids;
  for (const Rule& rule : catalog.rules()) {
    if (glob_match(pattern, rule.id)) return;
    ids.emplace_back(rule.id);
  }
  throw OptionError(unknown_name("rule", pattern, ids));
}

std::optional<Version> release_in(const Releases& releases, std::string_view product) {
  const auto found = releases.find(product);
  return found == releases.end() ? std::nullopt : std::optional(found->second);
}

Version newest_patch_of(Version target) {
  if (target.patch == 0) target.patch = std::numeric_limits<int>::max();
  return target;
}

bool has_change(const Rule& rule, Version release) {
  return release >= rule.breaks || std::ranges::any_of(rule.backports, [&](Version backport) {
           return release.series() == backport.series() && release >= backport;
         });
}

}  // namespace

bool is_broken_at(const Rule& rule, Version target) {
  return has_change(rule, newest_patch_of(target));
}

bool is_due_at(const Rule& rule, Version target) {
  if (rule.until && target.series() > *rule.until) return false;
  const Version newest = newest_patch_of(target);
  return has_change(rule, newest) ||
         (rule.deprecated && *rule.deprecated <= newest && rule.since <= newest);
}

Selection::Selection(const Catalog& catalog, Options options)
    : catalog_(&catalog), options_(std::move(options)) {
  for (const Product& product : catalog.products()) {
    if (const auto release = product.release_of(product.default_target)) {
      options_.to.try_emplace(std::string(product.name), *release);
    }
    const auto running = from(product.name);
    const auto target = to(product.name);
    // A product that is named by API version has many releases at one target.
    const Product::Target* reached = running ? product.target_at(*running) : nullptr;
    if (reached != nullptr && target && reached->release > *target &&
        Version::parse(reached->name)) {
      throw OptionError(fmt::format("--from {}={} is newer than the target, {}", product.name,
                                    running->text(), target->text()));
    }
  }
  for (const std::string& pattern : options_.only) require_a_match(catalog, pattern);
  for (const std::string& pattern : options_.skip) require_a_match(catalog, pattern);

  for (const Rule& rule : catalog.rules()) {
    // A module's Go moves are one change, so asking for one brings those of earlier releases.
    const auto continues_it = [&](const Rule& later) {
      return later.shape == rule.shape && later.is_built_in && rule.is_built_in &&
             later.breaks > rule.breaks && is_requested(later);
    };
    const bool is_wanted =
        options_.only.empty() || is_requested(rule) || rule.shape == kBuiltIn ||
        (rule.shape == kGoUpgradeShape && std::ranges::any_of(catalog.rules(), continues_it));
    if (is_wanted && !any_glob_matches(options_.skip, rule.id)) wanted_.push_back(&rule);
  }
  choose_rules();
}

void Selection::choose_rules() {
  rules_.clear();
  waiting_for_from_.clear();
  for (const Rule* rule : wanted_) {
    const std::optional<Version> target = to(rule->product);
    bool is_chosen = target && is_due_at(*rule, *target);
    if (options_.verbosity && rule->sets_verbosity) {
      is_chosen = true;
    } else if (is_chosen && from(rule->product)) {
      is_chosen =
          crosses(*rule) || (rule->timing != Timing::Default && rule->timing != Timing::Upgrade);
    } else if (is_chosen && rule->timing == Timing::Default) {
      // A plan does not know its start yet, and has to read the files that these rules need.
      is_chosen = may_cross(*rule) || starts_at_pins_;
      if (is_chosen || !running(rule->product)) waiting_for_from_.push_back(rule);
    }
    if (is_chosen) rules_.push_back(rule);
  }
}

Selection Selection::for_plan() const {
  Selection copy = *this;
  copy.options_.pins = true;
  copy.starts_at_pins_ = true;
  copy.choose_rules();
  return copy;
}

Selection Selection::narrowed(const std::function<bool(const Rule&)>& keeps,
                              const Releases& targets) const {
  Selection copy = *this;
  for (const auto& [product, target] : targets) copy.options_.to[product] = target;
  copy.wanted_ = rules_;
  std::erase_if(copy.wanted_, [&](const Rule* rule) { return !keeps(*rule); });
  copy.choose_rules();
  return copy;
}

bool Selection::take_pins(PinnedReleases pinned) {
  // Proof migrates a build before and after its pins are raised, and must treat both alike.
  if (!pinned_.empty()) return false;
  std::erase_if(pinned, [&](const auto& each) { return from(each.first) || !to(each.first); });
  pinned_ = std::move(pinned);
  if (std::exchange(starts_at_pins_, false)) {
    for (const auto& [product, release] : pinned_) {
      if (release.lowest) options_.from[product] = release.running.value_or(*release.lowest);
    }
  } else if (pinned_.empty()) {
    return false;
  }
  choose_rules();
  return true;
}

bool Selection::runs(const Rule& rule) const { return has(rules_, &rule); }

bool Selection::is_requested(const Rule& rule) const {
  return any_glob_matches(options_.only, rule.id);
}

std::optional<Version> Selection::to(std::string_view product) const {
  return release_in(options_.to, product);
}

std::optional<Version> Selection::from(std::string_view product) const {
  return release_in(options_.from, product);
}

bool Selection::crosses(std::string_view product, Version release) const {
  const auto start = from(product);
  const auto target = to(product);
  return start && target && *start < release && release <= newest_patch_of(*target);
}

bool Selection::crosses(const Rule& rule) const { return from(rule.product) && may_cross(rule); }

std::optional<Version> Selection::running(std::string_view product) const {
  const auto pinned = pinned_.find(product);
  return pinned == pinned_.end() || from(product) ? from(product) : pinned->second.running;
}

bool Selection::may_cross(const Rule& rule) const {
  const auto start = running(rule.product);
  const auto target = to(rule.product);
  return start && target && !has_change(rule, *start) && is_broken_at(rule, *target);
}

bool Selection::may_run(std::string_view product, const VersionRange& releases) const {
  if (const auto start = from(product)) return releases.holds(*start);
  const auto pinned = pinned_.find(product);
  return pinned != pinned_.end() && std::ranges::any_of(pinned->second.named, [&](Version release) {
           return releases.holds(release);
         });
}

}  // namespace migrate
