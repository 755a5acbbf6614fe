#include "transforms/catalog/options.hpp"

#include <fmt/format.h>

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

}  // namespace

void read_releases(const Catalog& catalog, std::string_view text, Releases& releases) {
  for (const std::string_view pair : split(text, ',')) {
    const std::size_t sign = pair.find('=');
    if (sign == npos) {
      throw OptionError(fmt::format(
          "\"{}\" must be PRODUCT=VERSION, such as karmada=v1.18 or capi=v1beta1", pair));
    }
    const std::string_view name = trim(pair.substr(0, sign));
    const Product* product = catalog.product(name);
    if (product == nullptr)
      throw OptionError(unknown_name("product", name, catalog.product_names()));
    releases[std::string(name)] = read_release(*product, trim(pair.substr(sign + 1)));
  }
}

}  // namespace migrate
