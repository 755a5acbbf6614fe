#include "transforms/plan/route.hpp"

#include <algorithm>

#include "transforms/catalog/selection.hpp"
#include "transforms/core/text.hpp"

namespace migrate {
namespace {

bool has_its_pins(const Upgrades::Remark& remark, const std::vector<Pin>& pins) {
  const auto is_named = [&](const Pin& pin) { return has(remark.if_pinned, pin.what); };
  return remark.if_pinned.empty() || std::ranges::any_of(pins, is_named);
}

bool concerns(const Upgrades::Remark& remark, Version running, Version install) {
  const auto holds = [&](const VersionRange& range) { return range.holds(running); };
  return (!remark.release || (running < remark.release && remark.release <= install)) &&
         (remark.from.empty() || std::ranges::any_of(remark.from, holds));
}

std::vector<Version> targets_between(const Upgrades& upgrades, Version from, Version to,
                                     const std::vector<Pin>& pins) {
  std::vector<Version> targets;
  for (const Upgrades::Remark& remark : upgrades.remarks) {
    const Version release = remark.release.value_or(from);
    if (remark.is_required && from.series() == release.series() && from < release &&
        from.series() < to.series() && has_its_pins(remark, pins))
      targets = {upgrades.newest_patch(from.series()).value_or(release)};
  }
  std::size_t passed = 0;
  for (const Version release : upgrades.releases) {
    if (release.series() <= from || release.series() >= to.series()) continue;
    if (++passed % upgrades.minors_per_stop == 0) targets.push_back(release.series());
  }
  targets.push_back(to);
  return targets;
}

Phase phase_of(const Rule& rule, const Stop& stop) {
  if (rule.with_pins) return Phase::Upgrade;
  const auto is_new = [&](const std::optional<Version>& release) { return stop.running < release; };
  if (!stop.is_upgrade() && stop.running >= stop.install) return Phase::Before;
  const bool is_broken =
      is_broken_at(rule, stop.to) && rule.timing != Timing::Optional && rule.ends.empty();
  if (is_broken) return is_new(rule.since) ? Phase::Upgrade : Phase::Before;
  // A program stops documenting a flag when it deprecates it, so the flag goes with the new pins.
  if (rule.shape == kCommandLineShape && is_new(rule.deprecated)) return Phase::Upgrade;
  // The running release may still act on a form that the new one only deprecates.
  return is_new(rule.since) || is_new(rule.deprecated) ? Phase::After : Phase::Before;
}

}  // namespace

std::vector<Stop> find_route(const Upgrades& upgrades, std::optional<Version> from, Version to,
                             const std::vector<Pin>& pins) {
  const auto install = [&](Version target) {
    return upgrades.newest_patch(target).value_or(target);
  };
  if (!from) return {{from, to, from, install(to), {}}};
  if (from->series() > to.series() || *from >= to) return {{to, to, from, install(to), {}}};

  std::vector<Stop> route;
  Version running = *from;
  for (const Version target : targets_between(upgrades, running, to, pins)) {
    Stop& stop = route.emplace_back(Stop{from, target, running, install(target), {}});
    for (const Upgrades::Remark& remark : upgrades.remarks) {
      if (concerns(remark, running, stop.install) && has_its_pins(remark, pins))
        stop.remarks.push_back(remark.text);
    }
    from = target;
    running = stop.install;
  }
  return route;
}

Slot slot_of(const Rule& rule, std::span<const Stop> route) {
  // A Go module compiles against its own version of a dependency, whatever runs, so it moves once.
  if (rule.shape == kGoUpgradeShape && rule.with_pins) return {route.size() - 1, Phase::Upgrade};
  // These rules act only on an upgrade that passes the release which breaks the old form.
  const bool must_cross = rule.timing != Timing::Fails && rule.timing != Timing::Optional;
  const auto stop = std::find_if(route.begin(), route.end() - 1, [&](const Stop& each) {
    return must_cross ? is_broken_at(rule, each.to) : is_due_at(rule, each.to);
  });
  return {static_cast<std::size_t>(stop - route.begin()), phase_of(rule, *stop)};
}

}  // namespace migrate
