#include "transforms/views/helm/layers.hpp"

#include <algorithm>
#include <unordered_map>

#include "transforms/core/text.hpp"

namespace migrate {

bool Layer::is_set_elsewhere(std::string_view path) const {
  return std::ranges::any_of(releases, [&](const ChartRelease* release) {
    return std::ranges::any_of(release->layers, [&](const Values& other) {
      return other.anchor() != values->anchor() && other.sets(path);
    });
  });
}

bool Layer::is_overridden(std::string_view path) const {
  return !releases.empty() && std::ranges::all_of(releases, [&](const ChartRelease* release) {
    const auto last = std::find_if(release->layers.rbegin(), release->layers.rend(),
                                   [&](const Values& layer) { return layer.sets(path); });
    return !release->has_alternative_layers() && last != release->layers.rend() &&
           last->anchor() != values->anchor();
  });
}

const Node* Layer::parting(std::string_view from, std::string_view to) const {
  for (const ChartRelease* release : releases) {
    for (auto later = release->layers.rbegin(); later->anchor() != values->anchor(); ++later) {
      if (later->discards(from) != later->discards(to)) return later->anchor();
    }
  }
  return nullptr;
}

std::string_view Layer::obstacle() const {
  if (!values->obstacle().empty()) return values->obstacle();
  return values->tree == nullptr ? "it is given by --set or a parameter, and not in a values file"
                                 : "";
}

std::vector<Layer> layers_of(const HelmView& helm, std::string_view chart) {
  std::unordered_map<const Node*, std::vector<const ChartRelease*>> readers;
  for (const ChartRelease* release : helm.releases.all()) {
    // The files beside a Chart.yaml are alternatives, not layers of one release.
    if (release->chart != chart || release->role == ChartRelease::Role::Copy) continue;
    for (const Values& values : release->layers) readers[values.anchor()].push_back(release);
  }
  std::vector<Layer> layers;
  for (const Values* values : helm.values.all()) {
    if (values->is_defaults || (values->chart != chart && !has(values->other_charts, chart)))
      continue;
    layers.push_back({values, readers[values->anchor()]});
  }
  return layers;
}

}  // namespace migrate
