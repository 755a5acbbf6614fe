#include "transforms/views/pins/upgrades.hpp"

#include <algorithm>
#include <utility>

#include "transforms/catalog/params.hpp"

namespace migrate {

Upgrades::Upgrades(const Catalog& catalog, std::string_view product) {
  const Node* entry = nullptr;
  for (const Node* table : catalog.tables("upgrades")) {
    if ((*table)[product]) entry = &(*table)[product];
  }
  if (entry == nullptr) return;
  const Params params(*entry, {"minors-per-stop", "releases", "order", "check", "remarks"});
  minors_per_stop = params.choice("minors-per-stop", {"1", "2", "3"}) + 1;
  releases = params.versions("releases");
  order = params.texts("order");
  check = params.text_or("check", "");
  for (const Node& item : params.list("remarks")) {
    const Params keys(item, {"release", "from", "if-pinned", "required", "text"});
    Remark remark{.if_pinned = keys.texts("if-pinned"),
                  .is_required = keys.flag("required"),
                  .text = keys.text("text")};
    if (remark.is_required || keys.has("release") || !keys.has("from"))
      remark.release = keys.version("release");
    for (const std::string_view range : keys.texts("from"))
      remark.from.push_back(read_interval(range, keys["from"]));
    remarks.push_back(std::move(remark));
  }
}

std::optional<Version> Upgrades::newest_patch(Version target) const {
  if (target.patch != 0) return target;
  const auto known = std::ranges::find(releases, target, &Version::series);
  return known == releases.end() ? std::nullopt : std::optional(*known);
}

}  // namespace migrate
