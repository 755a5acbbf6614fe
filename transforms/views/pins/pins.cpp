#include "transforms/views/pins/pins.hpp"

#include <algorithm>
#include <tuple>

#include "transforms/core/parallel.hpp"
#include "transforms/views/helm/known_charts.hpp"
#include "transforms/views/index.hpp"
#include "transforms/views/pins/places.hpp"

namespace migrate {
namespace {

void add_chart_pins(const KnownCharts& charts, std::span<const ChartRelease> releases,
                    std::vector<Pin>& pins) {
  for (const ChartRelease& release : releases) {
    const KnownChart* chart = charts.find(release.chart);
    const bool is_given = !release.version.text.empty();
    if (chart == nullptr || (!is_given && release.is_versioned_elsewhere)) continue;
    const bool is_copy = release.role == ChartRelease::Role::Copy;
    pins.push_back(
        make_pin(chart->product, (is_copy ? "copy of chart " : "chart ") + release.chart,
                 is_given ? release.version : LocatedText{"", locate_value(*release.node)}));
  }
}

}  // namespace

PinVocabulary pin_vocabulary(const Catalog& catalog) {
  PinVocabulary terms{KnownCharts(catalog).triggers(), {}};
  PinPlaces(catalog.tables("pins")).describe(terms);
  return terms;
}

std::vector<Pin> find_pins(const Index& index) {
  const KnownCharts charts(index.catalog());
  const PinPlaces places(index.catalog().tables("pins"));
  const std::vector<IndexedFile*>& files = index.files();
  std::vector<std::vector<Pin>> by_file(files.size());
  parallel_for(files.size(), [&](std::size_t i) {
    by_file[i] = places.find_in(*files[i], index.helm());
    add_chart_pins(charts, index.helm().releases.in(*files[i]), by_file[i]);
  });

  std::vector<Pin> pins;
  for (const std::vector<Pin>& some : by_file) {
    std::ranges::copy_if(some, std::back_inserter(pins), [&](const Pin& pin) {
      return index.file_of(*pin.where.source).is_in_scope();
    });
  }
  // A variable that is used many times is one pin.
  const auto place = [](const Pin& pin) {
    return std::tie(pin.where.source->path(), pin.where.span, pin.what);
  };
  std::ranges::stable_sort(pins, {}, place);
  const auto is_same = [&](const Pin& a, const Pin& b) { return place(a) == place(b); };
  pins.erase(std::unique(pins.begin(), pins.end(), is_same), pins.end());
  return pins;
}

std::optional<Version> agreed_release(const std::vector<Pin>& pins, std::string_view product) {
  std::optional<Version> oldest;
  for (const Pin& pin : pins) {
    if (pin.product != product || !pin.version) continue;
    if (oldest && oldest->series() != pin.version->series()) return {};
    oldest = std::min(oldest.value_or(*pin.version), *pin.version);
  }
  return oldest;
}

}  // namespace migrate
