#include "transforms/proof/chart_builds.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <span>

#include "transforms/core/path.hpp"
#include "transforms/core/text.hpp"
#include "transforms/model/field_path.hpp"
#include "transforms/proof/chart_files.hpp"
#include "transforms/views/helm/known_charts.hpp"

namespace migrate::proof {
namespace {

bool may_concern_a_chart(const Index& index, Repository& repository, const Paths& paths) {
  Paths folders;
  for (std::string_view path : paths) {
    while (!path.empty() && folders.emplace(path = folder_of(path)).second) {
      if (repository.read(resolve_path(path, kChartFile))) return true;
    }
  }
  const auto is_chart = [](const IndexedFile* file) {
    return base_name(file->path()) == kChartFile;
  };
  const auto may_be_values = [&](std::string_view path) {
    const IndexedFile* file = index.find(path);
    return file != nullptr && file->region().language == Language::Yaml &&
           (!index.helm().releases.in(*file).empty() || !file->region().root()["kind"]);
  };
  return std::ranges::any_of(index.files(), is_chart) && std::ranges::any_of(paths, may_be_values);
}

void add_values(Build& build, const std::string& path, const Node* part = nullptr) {
  const std::string place = fmt::format("values/{}.yaml", build.arguments.size());
  build.inputs.push_back({place, path, part});
  build.arguments.push_back("--values=" + place);
}

/// The assignment as an option of Helm's, or "" if its name or value is not known.
std::string option_for(const Setting& assignment, const Values& layer) {
  std::string name(assignment.name());
  if (name.starts_with('/')) {
    const std::vector<std::string> keys = FieldPath::parse(name).keys;
    const std::size_t skipped = std::min(layer.prefix.size(), keys.size());
    name = fmt::format("{}", fmt::join(std::span(keys).subspan(skipped), "."));
  }
  if (name.empty() || is_templated(name) || !assignment.is_literal()) return "";
  return fmt::format("--set={}={}", name, assignment.value());
}

Build bound_build(Build build, const ChartRelease& release) {
  for (const Values& layer : release.layers) {
    build.verdict.with = layer.anchor()->region->source->path();
    if (layer.tree != nullptr) {
      const bool is_file = layer.tree->region->host == nullptr && layer.tree->parent == nullptr &&
                           layer.tree->region->roots.size() == 1;
      add_values(build, build.verdict.with, is_file ? nullptr : layer.tree);
    }
    for (const Setting& assignment : layer.assignments) {
      const std::string option = option_for(assignment, layer);
      if (option.empty()) continue;
      build.arguments.push_back(option);
      build.fixed_text.push_back(assignment.extent());
    }
  }
  return build;
}

/// Such as `ci/full.yaml` and `values-prod.yaml`.
bool is_further_values_file(std::string_view place) {
  const std::string_view name = base_name(place);
  const bool is_beside_defaults = folder_of(place) == kChartPlace && name.starts_with("values") &&
                                  name != "values.yaml" && !contains(name, "schema");
  return one_of(extension_of(name), {"yaml", "yml"}) &&
         (is_beside_defaults || folder_of(place) == resolve_path(kChartPlace, "ci"));
}

/// A library renders nothing, and a subchart is rendered with its parent.
bool is_rendered_alone(const IndexedFile& chart, const Index& index) {
  const std::string_view above = folder_of(folder_of(chart.path()));
  const bool is_subchart = base_name(above) == "charts" &&
                           index.find(resolve_path(folder_of(above), kChartFile)) != nullptr;
  return !is_subchart && chart.region().root()["type"].text() != "library";
}

std::vector<Build> builds_of(const IndexedFile& chart, const Index& index, Repository& repository,
                             const std::vector<const ChartRelease*>& releases) {
  const Build defaults = default_build(chart, index, repository);
  std::vector<Build> builds{defaults};
  for (const Input& input : defaults.inputs) {
    if (!is_further_values_file(input.place)) continue;
    builds.push_back(defaults);
    builds.back().verdict.with = input.path;
    add_values(builds.back(), input.path);
  }
  for (const ChartRelease* release : releases) {
    Build bound = bound_build(defaults, *release);
    const auto is_same = [&](const Build& other) {
      return other.arguments == bound.arguments && other.inputs == bound.inputs;
    };
    if (std::ranges::none_of(builds, is_same)) builds.push_back(std::move(bound));
  }
  return builds;
}

/// Values of a known chart are migrated for the target's chart, and a copy of it is older.
std::string known_chart_in(const IndexedFile& chart, const Index& index, const KnownCharts& known) {
  for (const ChartRelease& release : index.helm().releases.in(chart)) {
    const bool holds_it =
        release.role == ChartRelease::Role::Copy || release.role == ChartRelease::Role::Dependency;
    if (holds_it && known.find(release.chart) != nullptr) return release.chart;
  }
  return "";
}

}  // namespace

ChartBuilds::ChartBuilds(const Index& index, Repository& repository, const Paths& paths) {
  if (!may_concern_a_chart(index, repository, paths)) return;
  const FileFilter filter{WordSet({"helm", "releases:"}), {std::string(kChartFile)}};
  bindings = std::make_unique<Index>(index.catalog(), repository, filter);

  std::map<const IndexedFile*, std::vector<const ChartRelease*>> releases;
  for (const ChartRelease* release : bindings->helm().releases.all())
    releases[release->local_chart].push_back(release);
  const KnownCharts known(index.catalog());
  for (const IndexedFile* file : bindings->files()) {
    if (base_name(file->path()) != kChartFile || !is_rendered_alone(*file, *bindings)) continue;
    for (Build& build : builds_of(*file, *bindings, repository, releases[file])) {
      if (!build.reads_any(paths)) continue;
      const auto is_wanted_values = [&](const Input& input) {
        return paths.contains(input.path) && !contains(input.place, "/templates/");
      };
      const std::string copied = known_chart_in(*file, *bindings, known);
      if (!copied.empty() && std::ranges::any_of(build.inputs, is_wanted_values)) {
        build.inconclusive =
            fmt::format("its values are migrated for a newer {} chart than it holds", copied);
      }
      builds.push_back(std::move(build));
    }
  }
}

}  // namespace migrate::proof
