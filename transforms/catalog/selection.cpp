#include "transforms/catalog/selection.hpp"

#include <fmt/format.h>

#include <algorithm>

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

}  // namespace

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
    const bool is_wanted = options_.only.empty() || is_requested(rule) || rule.shape == kBuiltIn;
    if (!is_wanted || any_glob_matches(options_.skip, rule.id)) continue;
    if (options_.verbosity && rule.sets_verbosity) {
      rules_.push_back(&rule);
      continue;
    }
    if (!is_due(rule)) continue;
    const bool is_over = from(rule.product) && !crosses(rule.product, rule.breaks);
    if (rule.timing == Timing::Default && !from(rule.product)) {
      waiting_for_from_.push_back(&rule);
    } else if (!is_over || (rule.timing != Timing::Default && rule.timing != Timing::Upgrade)) {
      rules_.push_back(&rule);
    }
  }
}

bool Selection::is_due(const Rule& rule) const {
  const std::optional<Version> target = to(rule.product);
  if (!target) return false;
  // `v1.17` as a target means its newest patch.
  const auto reaches = [&](Version release) {
    return *target >= (target->patch == 0 ? release.series() : release);
  };
  if (rule.until && target->series() > *rule.until) return false;
  if (reaches(rule.breaks)) return true;
  return rule.deprecated && reaches(*rule.deprecated) && (!rule.since || reaches(*rule.since));
}

bool Selection::runs(const Rule& rule) const { return has(rules_, &rule); }

std::optional<Version> Selection::to(std::string_view product) const {
  return release_in(options_.to, product);
}

std::optional<Version> Selection::from(std::string_view product) const {
  return release_in(options_.from, product);
}

bool Selection::crosses(std::string_view product, Version release) const {
  const auto running = from(product);
  const auto target = to(product);
  return running && target && *running < release && release.series() <= *target;
}

bool Selection::is_requested(const Rule& rule) const {
  return any_glob_matches(options_.only, rule.id);
}

}  // namespace migrate
