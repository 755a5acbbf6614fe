#include "cmd/output/releases.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "cmd/terminal/text.hpp"
#include "transforms/plan/route.hpp"

namespace migrate::cli {
namespace {

constexpr std::size_t kPinsNamed = 2;

std::string target_name(const Product& product, Version release) {
  const Product::Target* target = product.target_at(release);
  return target != nullptr && target->release == release ? std::string(target->name)
                                                         : release.text();
}

std::string title_of(const Outcome& outcome, std::string_view product) {
  const Product* known = outcome.setup->catalog().product(product);
  return std::string(known == nullptr ? product : known->title);
}

std::string place_of(const Outcome& outcome, const Pin& pin) {
  const Source& source = *pin.where.source;
  if (!outcome.has_positions) return outcome.name(source.path());
  return fmt::format("{}:{}", outcome.name(source.path()),
                     LineIndex(source.text()).position(pin.where.span.begin).line);
}

/// The pins that the result does not run on, unless this run raises them.
std::string older_pins_remark(const Outcome& outcome, const Releases& oldest) {
  if (outcome.setup->selection().options().pins) return {};
  std::vector<std::string> places;
  for (const Pin& pin : outcome.pins) {
    const auto needed = oldest.find(pin.product);
    if (!pin.version || needed == oldest.end() || *pin.version >= needed->second) continue;
    places.push_back(places.size() < kPinsNamed ? place_of(outcome, pin) : "");
  }
  if (places.empty()) return {};
  return fmt::format(" An older release is pinned at {}: upgrade it first, or with --pins.",
                     first_few(places, kPinsNamed));
}

std::string skipped_stops_remark(const Outcome& outcome, const Product& product, Version target) {
  const Selection& selection = outcome.migration->selection();
  if (!selection.options().pins || outcome.changes.empty()) return {};
  const std::size_t stops = find_route(Upgrades(selection.catalog(), product.name),
                                       selection.running(product.name), target, outcome.pins)
                                .size();
  if (stops == 1) return {};
  return fmt::format(
      "Do not deploy the new {} pins at once: the upgrade has {} stops, which "
      "rewrite --branch NAME --stepwise commits one by one.",
      product.title, stops);
}

std::string running_remark(const Outcome& outcome, const Product& product, const Pin& pin,
                           bool has_waiting_rules) {
  const std::string release = pin.lowest.value_or(Version{}).text();
  std::string remark = fmt::format("{} {} is taken to be running, as {} pins it.", product.title,
                                   release, place_of(outcome, pin));
  if (!has_waiting_rules) return remark;
  return fmt::format("{} If so, --from {} also keeps the defaults that change.", remark,
                     release_argument(product.name, release));
}

}  // namespace

std::map<std::string, std::string> target_names(const Selection& selection) {
  std::map<std::string, std::string> names;
  for (const auto& [product, release] : selection.options().to) {
    names[product] = target_name(*selection.catalog().product(product), release);
  }
  return names;
}

std::string describe_targets(const Outcome& outcome, bool changed_only) {
  const std::vector<Outcome::RuleCount> counts =
      changed_only ? outcome.fixes_by_rule() : std::vector<Outcome::RuleCount>{};
  std::vector<std::string> targets;
  for (const Product& product : outcome.setup->catalog().products()) {
    const std::optional<Version> release = outcome.setup->selection().to(product.name);
    const auto changes_it = [&](const auto& count) { return count.rule->product == product.name; };
    if (release &&
        (counts.empty() ? outcome.uses(product.name) : std::ranges::any_of(counts, changes_it))) {
      targets.push_back(fmt::format("{} {}", product.title, target_name(product, *release)));
    }
  }
  return fmt::format("{}", fmt::join(targets, " and "));
}

std::string release_argument(std::string_view product, std::string_view release) {
  return shell_quoted(fmt::format("{}={}", product, release));
}

std::vector<std::string> release_remarks(const Outcome& outcome) {
  std::vector<std::string> remarks;
  const Releases oldest = oldest_releases(*outcome.migration, outcome.changes);
  std::vector<std::string> needs;
  for (const auto& [product, release] : oldest) {
    needs.push_back(fmt::format("{} {} or later", title_of(outcome, product), release.text()));
  }
  if (!needs.empty()) {
    remarks.push_back(fmt::format("The result runs on {}.{}", fmt::join(needs, " and "),
                                  older_pins_remark(outcome, oldest)));
  } else if (!outcome.changes.empty() && !outcome.setup->selection().options().pins) {
    remarks.emplace_back("The result also runs on older releases.");
  }
  for (const auto& [name, release] : outcome.setup->selection().options().to) {
    if (!outcome.uses(name)) continue;
    const Product& product = *outcome.setup->catalog().product(name);
    if (std::string skipped = skipped_stops_remark(outcome, product, release); !skipped.empty())
      remarks.push_back(std::move(skipped));
    const Product::Target* target = product.target_at(release);
    if (target != nullptr && !target->caveat.empty())
      remarks.push_back(fmt::format("{}.", target->caveat));
  }
  return remarks;
}

std::vector<std::string> from_remarks(const Outcome& outcome) {
  const Selection& selection = outcome.migration->selection();
  std::vector<std::string> remarks;
  for (const Product& product : selection.catalog().products()) {
    if (selection.from(product.name) || !selection.to(product.name) || !outcome.uses(product.name))
      continue;
    const auto waiting = static_cast<std::size_t>(
        std::ranges::count(selection.waiting_for_from(), product.name, &Rule::product));
    const auto oldest = std::ranges::find_if(outcome.pins, [&](const Pin& pin) {
      return pin.product == product.name && pin.lowest &&
             pin.lowest == selection.running(product.name);
    });
    if (oldest != outcome.pins.end()) {
      remarks.push_back(running_remark(outcome, product, *oldest, waiting > 0));
    } else if (waiting > 0) {
      remarks.push_back(fmt::format("Without --from {}, {} for changed defaults stayed off.",
                                    release_argument(product.name, "RELEASE"),
                                    counted(waiting, "rule")));
    }
  }
  return remarks;
}

}  // namespace migrate::cli
