// Charts that lie in the repository: umbrella charts, copies of upstream's, and the user's own.
#include <fmt/format.h>

#include <algorithm>

#include "transforms/core/path.hpp"
#include "transforms/core/text.hpp"
#include "transforms/views/helm/release_collector.hpp"

namespace migrate::helm {
namespace {

/// Stands for the name of a chart that only shares its name with a known one.
constexpr std::string_view kLookalike = "(another chart)";

struct LocalChart {
  IndexedFile* file = nullptr;
  std::string folder;
  std::vector<const Node*> dependencies;
  /// It depends on a chart that the catalog knows.
  bool is_umbrella = false;
  /// The loaded files below its folder.
  std::vector<IndexedFile*> files;
  bool is_lookalike = false;

  const Node& root() const { return file->region().root(); }
};
using LocalCharts = std::map<std::string, LocalChart, std::less<>>;

std::string_view values_key(const Node& dependency) {
  return first_at(dependency, "alias|name").text();
}

LocalChart read_chart(ReleaseCollector& collector, IndexedFile& file) {
  LocalChart chart{&file, std::string(folder_of(file.path()))};
  const IndexedFile* listing = &file;
  if (!chart.root()["dependencies"]) {
    listing = collector.file_set().load(resolve_path(chart.folder, "requirements.yaml"));
  }
  if (listing == nullptr) return chart;
  for (const Node& dependency : listing->region().root()["dependencies"]) {
    if (!dependency["name"].is_scalar()) continue;
    chart.dependencies.push_back(&dependency);
    if (collector.charts().find(dependency["name"].text()) == nullptr) continue;
    chart.is_umbrella = true;
    // Its other values files, and whatever installs it.
    collector.want(std::string(values_key(dependency)) + ":");
    collector.want(chart.root()["name"].text());
    collector.want(base_name(chart.folder));
  }
  return chart;
}

LocalCharts find_local_charts(ReleaseCollector& collector) {
  FileSet& file_set = collector.file_set();
  LocalCharts charts;
  for (std::size_t i = 0; i < file_set.files().size(); ++i) {
    IndexedFile& file = *file_set.files()[i];
    const std::string_view name = base_name(file.path());
    if (name.starts_with("values") || name == "requirements.yaml") {
      file_set.load(resolve_path(folder_of(file.path()), "Chart.yaml"));
    } else if (name == "Chart.yaml" && file.region().root()["name"].is_scalar()) {
      file_set.load(resolve_path(folder_of(file.path()), "values.yaml"));
      charts.emplace(folder_of(file.path()), read_chart(collector, file));
    }
  }
  if (charts.empty()) return charts;
  for (IndexedFile* file : file_set.files()) {
    for (std::string_view folder = file->path(); !folder.empty();) {
      folder = folder_of(folder);
      const auto chart = charts.find(folder);
      if (chart != charts.end()) chart->second.files.push_back(file);
    }
  }
  return charts;
}

bool is_shipped_with(const IndexedFile& file, const LocalChart& chart) {
  return std::ranges::any_of(split("templates crds _crds", ' '), [&](std::string_view folder) {
    return is_within(file.path(), resolve_path(chart.folder, folder));
  });
}

/// Whether the chart only shares its name with a known one: its CRDs are all of another domain, or
/// it names images of another project and nothing of the product's.
bool is_lookalike(const ReleaseCollector& collector, const LocalChart& chart) {
  const KnownChart* known = collector.charts().find(chart.root()["name"].text());
  if (known == nullptr || chart.is_umbrella || known->domain.empty()) return false;
  const std::string own_images = fmt::format("{0}/{0}-", known->product);
  bool has_other_crd = false;
  bool has_other_image = false;
  bool names_product = static_cast<bool>(chart.root()["kubeVersion"]);
  for (const IndexedFile* file : chart.files) {
    for (const Object& object : file->objects) {
      if (object.is("apiextensions.k8s.io", "CustomResourceDefinition")) {
        if (object.name.ends_with(known->domain)) return false;
        has_other_crd |= contains(object.name, known->product);
      }
      walk(*object.node, [&](const Node& node) {
        has_other_image |=
            node.key() == "image" && node.is_literal() && contains(node.text(), known->product);
      });
    }
    const std::string_view text = file->source.text();
    names_product |= contains(text, own_images) || contains(text, known->domain);
  }
  return has_other_crd || (has_other_image && !names_product);
}

bool is_copy(const ReleaseCollector& collector, const LocalChart& chart) {
  const KnownChart* known = collector.charts().find(chart.root()["name"].text());
  if (known == nullptr || chart.is_umbrella) return false;
  const auto has_mark = [&](const IndexedFile& file) {
    return std::ranges::any_of(known->copy_marks, [&](std::string_view mark) {
      return contains(file.source.text(), mark);
    });
  };
  // Upstream's Chart.yaml, which has a kubeVersion, identifies a copy even without its templates.
  if (has_mark(*chart.file) && chart.root()["kubeVersion"]) return true;
  return std::ranges::any_of(chart.files, [&](const IndexedFile* file) {
    return is_shipped_with(*file, chart) && (has_mark(*file) || has_mark(*chart.file));
  });
}

/// The chart as a release of itself, with `values.yaml` and then the values files beside it.
ReleaseCandidate own_values(ReleaseCollector& collector, const LocalChart& chart) {
  ReleaseCandidate self;
  self.file = chart.file;
  self.node = &chart.root()["name"];
  self.is_versioned_elsewhere = true;
  for (const IndexedFile* file : chart.files) {
    const std::string_view name = base_name(file->path());
    if (folder_of(file->path()) == chart.folder && name == "values.yaml") {
      collector.add_file(self, name, &chart.folder);
    }
  }
  for (const IndexedFile* file : chart.files) {
    const std::string_view name = base_name(file->path());
    if (folder_of(file->path()) == chart.folder && name != "values.yaml" &&
        contains(name, "values") && !contains(name, "schema")) {
      collector.add_file(self, name, &chart.folder);
    }
  }
  self.chart = self.node->text();
  return self;
}

/// What a release of an umbrella chart means for one of its dependencies.
ReleaseCandidate& add_dependency(ReleaseCollector& collector, const ReleaseCandidate& umbrella,
                                 const Node& dependency) {
  ReleaseCandidate& release = collector.found().emplace_back(umbrella);
  release.chart = dependency["name"].text();
  release.version = {};
  release.is_versioned_elsewhere = true;
  release.local_chart = nullptr;
  release.home = nullptr;
  release.layers.clear();
  for (const Values& layer : umbrella.layers) {
    Values inner = layer.below(values_key(dependency));
    if (inner.anchor() != nullptr) release.layers.push_back(std::move(inner));
  }
  return release;
}

void add_local_chart(ReleaseCollector& collector, const LocalChart& chart) {
  ReleaseCandidate self = own_values(collector, chart);
  for (const Node* dependency : chart.dependencies) {
    ReleaseCandidate& release = add_dependency(collector, self, *dependency);
    release.role = ChartRelease::Role::Dependency;
    release.node = &(*dependency)["name"];
    release.file = collector.file_set().load(dependency->region->source->path());
    release.is_versioned_elsewhere = (*dependency)["repository"].text().starts_with("file:");
    if (!release.is_versioned_elsewhere) {
      release.version = collector.variables().expand((*dependency)["version"]);
    }
  }
  self.role = ChartRelease::Role::Patch;
  if (chart.is_umbrella) self.chart = kUmbrella;
  if (chart.is_lookalike) self.chart = kLookalike;
  if (!chart.is_lookalike && is_copy(collector, chart)) {
    self.role = ChartRelease::Role::Copy;
    self.version = collector.variables().expand(chart.root()["version"]);
    for (Values& layer : self.layers) {
      layer.is_defaults = base_name(layer.tree->region->source->path()) == "values.yaml";
    }
    for (IndexedFile* file : chart.files) {
      if (is_shipped_with(*file, chart)) file->skip_reason = "part of a copied chart";
    }
  }
  collector.found().push_back(std::move(self));
}

/// The umbrella chart that a release installs from its folder or, once published, by name.
const LocalChart* umbrella_of(const ReleaseCollector& collector, const ReleaseCandidate& release,
                              const std::vector<const LocalChart*>& umbrellas) {
  const auto found = std::ranges::find_if(umbrellas, [&](const LocalChart* chart) {
    if (release.local_chart != nullptr) return release.local_chart == chart->file;
    return chart->root()["name"].text() == release.chart &&
           collector.charts().find(release.chart) == nullptr;
  });
  return found == umbrellas.end() ? nullptr : *found;
}

}  // namespace

void read_charts(ReleaseCollector& collector) {
  LocalCharts charts = find_local_charts(collector);
  std::vector<const LocalChart*> umbrellas;
  for (auto& [folder, chart] : charts) {
    if (chart.is_umbrella) umbrellas.push_back(&chart);
    chart.is_lookalike = is_lookalike(collector, chart);
    if (!chart.is_lookalike) continue;
    for (ReleaseCandidate& release : collector.found()) {
      if (release.local_chart == chart.file) release.chart = kLookalike;
    }
  }
  for (std::size_t i = 0, count = collector.found().size(); i < count; ++i) {
    ReleaseCandidate& release = collector.found()[i];
    const LocalChart* umbrella = umbrella_of(collector, release, umbrellas);
    if (umbrella == nullptr) continue;
    release.chart = kUmbrella;
    ReleaseCandidate whole = release;
    whole.layers.clear();
    if (collector.file_set().find(resolve_path(umbrella->folder, "values.yaml")) != nullptr) {
      collector.add_file(whole, "values.yaml", &umbrella->folder);
    }
    std::ranges::copy(release.layers, std::back_inserter(whole.layers));
    for (const Node* dependency : umbrella->dependencies)
      add_dependency(collector, whole, *dependency);
  }
  for (const auto& [folder, chart] : charts) add_local_chart(collector, chart);
}

}  // namespace migrate::helm
