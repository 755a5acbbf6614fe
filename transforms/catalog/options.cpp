#include "transforms/catalog/options.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "transforms/catalog/params.hpp"
#include "transforms/core/text.hpp"

namespace migrate {
namespace {

Version read_release(const Product& product, std::string_view text) {
  const std::optional<Version> release = product.release_of(text);
  // Where targets are named by release, one past the newest has changes that nobody listed yet.
  const Product::Target& newest = product.targets.back();
  const bool is_too_new =
      release && Version::parse(newest.name) && release->series() > newest.release;
  if (release && !is_too_new) return *release;
  std::vector<std::string> names;
  for (const Product::Target& target : product.targets) names.emplace_back(target.name);
  std::reverse(names.begin(), names.end());
  throw OptionError(fmt::format("{} (known: {} to {})",
                                unknown_name(fmt::format("{} version", product.title), text, names),
                                names.back(), names.front()));
}

/// Of the products that are migrated by default, the one that has this release.
const Product& product_with(const Catalog& catalog, std::string_view text) {
  std::vector<const Product*> products;
  std::vector<std::string> spellings;
  for (const Product& product : catalog.products()) {
    const std::optional<Version> release = product.release_of(text);
    if (product.default_target.empty() || !release || product.target_at(*release) == nullptr ||
        release->series() > product.targets.back().release) {
      continue;
    }
    products.push_back(&product);
    spellings.push_back(fmt::format("{}={}", product.name, text));
  }
  if (products.size() == 1) return *products.front();
  if (products.empty()) spellings = {"karmada=v1.18", "capi=v1beta1"};
  throw OptionError(fmt::format("\"{}\" must be PRODUCT=VERSION, such as {}", text,
                                fmt::join(spellings, " or ")));
}

}  // namespace

void read_releases(const Catalog& catalog, std::string_view text, Releases& releases) {
  for (const std::string_view pair : split(text, ',')) {
    const std::size_t sign = pair.find('=');
    const std::string_view name =
        sign == npos ? product_with(catalog, trim(pair)).name : trim(pair.substr(0, sign));
    const Product* product = catalog.product(name);
    if (product == nullptr)
      throw OptionError(unknown_name("product", name, catalog.product_names()));
    releases[std::string(name)] = read_release(*product, trim(pair.substr(sign + 1)));
  }
}

std::string read_rule_pattern(const Catalog& catalog, std::string_view pattern) {
  std::vector<std::string> ids;
  std::set<std::string> completed;
  for (const Rule& rule : catalog.rules()) {
    if (glob_match(pattern, rule.id)) return std::string(pattern);
    const std::size_t rest = rule.id.find('-') + 1;
    if (glob_match(pattern, rule.id.substr(rest))) {
      completed.insert(fmt::format("{}{}", rule.id.substr(0, rest), pattern));
    }
    ids.emplace_back(rule.id);
  }
  if (completed.size() == 1) return *completed.begin();
  if (completed.empty()) throw OptionError(unknown_name("rule", pattern, ids));
  throw OptionError(
      fmt::format("\"{}\" may mean {}; give one", pattern, fmt::join(completed, " or ")));
}

}  // namespace migrate
