#include "transforms/plan/route.hpp"

#include <algorithm>

#include "transforms/catalog/params.hpp"
#include "transforms/core/text.hpp"

namespace migrate {
namespace {

/// Something to know about the stop at one minor release.
struct StopRemark {
  Version release;
  /// No upgrade may go past the minor release from a patch older than `release`.
  bool is_required = false;
  std::string_view text;
};

struct Upgrades {
  std::size_t minors_per_stop = 1;
  /// The newest known patch of every minor release, oldest first.
  std::vector<Version> releases;
  std::vector<StopRemark> remarks;

  Version newest_patch(Version release) const {
    const auto known = std::ranges::find(releases, release.series(), &Version::series);
    return known == releases.end() || release.patch != 0 ? release : *known;
  }
};

Upgrades read_upgrades(const Node& entry, const std::vector<Pin>& pins) {
  const Params params(entry, {"minors-per-stop", "releases", "remarks"});
  Upgrades upgrades;
  upgrades.minors_per_stop = params.choice("minors-per-stop", {"1", "2", "3"}) + 1;
  for (const Node& release : params.list("releases")) {
    const std::optional<Version> version = Version::parse(release.text());
    if (!version) throw CatalogError(release, "expected a release number");
    upgrades.releases.push_back(*version);
  }
  for (const Node& item : params.list("remarks")) {
    const Params remark(item, {"release", "required", "if-pinned", "text"});
    const std::vector<std::string_view> wanted = remark.texts("if-pinned");
    const auto is_wanted = [&](const Pin& pin) { return has(wanted, pin.what); };
    if (!wanted.empty() && std::ranges::none_of(pins, is_wanted)) continue;
    upgrades.remarks.push_back(
        {remark.version("release"), remark.flag("required"), remark.text("text")});
  }
  return upgrades;
}

std::vector<Version> stops_between(const Upgrades& upgrades, Version from, Version to) {
  std::vector<Version> stops;
  for (const StopRemark& remark : upgrades.remarks) {
    const bool is_short_of_it = from.series() == remark.release.series() && from < remark.release;
    if (remark.is_required && is_short_of_it) stops.push_back(upgrades.newest_patch(from.series()));
  }
  std::size_t passed = 0;
  for (const Version release : upgrades.releases) {
    if (release.series() <= from || release.series() >= to.series()) continue;
    if (++passed % upgrades.minors_per_stop == 0) stops.push_back(release.series());
  }
  stops.push_back(to);
  return stops;
}

}  // namespace

std::vector<Hop> find_route(const Catalog& catalog, std::string_view product,
                            std::optional<Version> from, Version to, const std::vector<Pin>& pins) {
  Upgrades upgrades;
  for (const Node* table : catalog.tables("upgrades")) {
    if (const Node& entry = (*table)[product]) upgrades = read_upgrades(entry, pins);
  }
  if (!from) return {{from, to, upgrades.newest_patch(to), {}}};
  if (from->series() >= to.series()) return {{to, to, *from, {}}};

  std::vector<Hop> route;
  for (const Version stop : stops_between(upgrades, *from, to)) {
    Hop& hop = route.emplace_back(Hop{from, stop, upgrades.newest_patch(stop), {}});
    for (const StopRemark& remark : upgrades.remarks) {
      if (remark.release.series() == stop.series()) hop.remarks.push_back(remark.text);
    }
    from = stop;
  }
  return route;
}

}  // namespace migrate
