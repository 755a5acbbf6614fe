#include "transforms/views/pins/pins.hpp"

#include <algorithm>
#include <span>
#include <tuple>

#include "transforms/core/move_all.hpp"
#include "transforms/core/parallel.hpp"
#include "transforms/core/text.hpp"
#include "transforms/core/version_range.hpp"
#include "transforms/views/helm/known_charts.hpp"
#include "transforms/views/helm/release.hpp"
#include "transforms/views/pins/places.hpp"

namespace migrate {
namespace {

Pin::Form form_of(const ChartRelease& release) {
  if (release.role == ChartRelease::Role::Copy) return Pin::Form::Copy;
  const std::string_view reference = release.node->text();
  if (!reference.ends_with(".tgz")) return Pin::Form::Tag;
  return contains(reference, "://") ? Pin::Form::Download : Pin::Form::Archive;
}

void add_chart_pins(const KnownCharts& charts, std::span<const ChartRelease> releases,
                    std::vector<Pin>& pins) {
  for (const ChartRelease& release : releases) {
    const KnownChart* chart = charts.find(release.chart);
    const bool is_given = !release.version.text.empty();
    if (chart == nullptr || (!is_given && release.is_versioned_elsewhere)) continue;
    const Pin::Form form = form_of(release);
    pins.push_back(make_pin(
        chart->product, (form == Pin::Form::Copy ? "copy of chart " : "chart ") + release.chart,
        is_given ? release.version : LocatedText{"", locate_value(*release.node)}, form));
  }
}

void count_release(const Pin& pin, PinnedReleases& releases) {
  if (!pin.lowest) return;
  PinnedRelease& release = releases[pin.product];
  const Version lowest = *pin.lowest;
  if (!has(release.named, lowest)) release.named.push_back(lowest);
  if (!pin.where.source->file().selected) return;
  release.lowest = std::min(release.lowest.value_or(lowest), lowest);
  // An example in a manual or a test is often years older than what runs.
  const bool is_example = pin.where.source->regions().front().language == Language::Markdown ||
                          pin.where.source->path().ends_with("_test.go");
  if (!is_example && !VersionRange::parse(pin.text)->reaches({lowest.major, lowest.minor + 1}))
    release.running = std::min(release.running.value_or(lowest), lowest);
}

}  // namespace

PinVocabulary pin_vocabulary(const Catalog& catalog) {
  PinVocabulary terms{KnownCharts(catalog).triggers(), {}};
  PinPlaces(catalog.tables("pins")).describe(terms);
  return terms;
}

PinView find_pins(const FileSet& files, const HelmView& helm) {
  const KnownCharts charts(files.catalog());
  const PinPlaces places(files.catalog().tables("pins"));
  std::vector<std::vector<Pin>> by_file(files.files().size());
  parallel_for(by_file.size(), [&](std::size_t i) {
    by_file[i] = places.find_in(*files.files()[i], helm);
    add_chart_pins(charts, helm.releases.in(*files.files()[i]), by_file[i]);
  });
  std::vector<Pin> found;
  for (std::vector<Pin>& some : by_file) move_all(some, found);
  const auto place = [](const Pin& pin) {
    return std::tie(pin.where.source->path(), pin.where.span, pin.what);
  };
  std::ranges::stable_sort(found, {}, place);

  PinView view;
  for (Pin& pin : found) {
    const IndexedFile& file = files.file_of(*pin.where.source);
    if (file.skip_reason.empty()) count_release(pin, view.releases);
    if (!file.is_in_scope()) continue;
    if (!view.pins.empty() && place(view.pins.back()) == place(pin)) {
      ++view.pins.back().uses;
    } else {
      view.pins.push_back(std::move(pin));
    }
  }
  return view;
}

}  // namespace migrate
