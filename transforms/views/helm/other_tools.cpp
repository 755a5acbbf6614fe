// Tools whose releases a Layout describes in full.
#include "transforms/core/path.hpp"
#include "transforms/core/text.hpp"
#include "transforms/views/helm/release_collector.hpp"

namespace migrate::helm {
namespace {

void read_helmfile(Finder& finder, Contents& file, const Node& root) {
  static const Layout layout{.chart = "chart",
                             .version = "version",
                             .name = "name",
                             .layers = {{"valuesTemplate", Given::Files},
                                        {"values", Given::Files},
                                        {"secrets", Given::Hidden},
                                        {"inherit", Given::Hidden},
                                        {"setTemplate", Given::Pairs},
                                        {"set", Given::Pairs},
                                        {"setString", Given::Pairs}},
                             .reuse_values = "reuseValues",
                             .skip_crds = "skipCRDs"};
  const Node& defaults = root["helmDefaults"];
  for (const std::string_view section : {"releases", "templates"}) {
    for (const Node& entry : root[section]) {
      Found* release = finder.add(file, entry, layout);
      if (release == nullptr) continue;
      if (section == "templates") release->role = ChartRelease::Role::Patch;
      if (!entry["reuseValues"]) release->reuse_values = switched_on(defaults["reuseValues"]);
      if (!entry["skipCRDs"]) release->crd_policy = switched_on(defaults["skipCRDs"]);
      for (const Node& argument : defaults["args"]) {
        if (argument.text() == "--reuse-values") release->reuse_values = &argument;
        if (argument.text() == "--skip-crds") release->crd_policy = &argument;
      }
    }
  }
}

void read_kustomization(Finder& finder, Contents& file, const Node& root) {
  static const Layout layout{.chart = "name",
                             .version = "version",
                             .name = "releaseName",
                             .layers = {{"valuesFile", Given::Files},
                                        {"valuesInline", Given::Inline},
                                        {"additionalValuesFiles", Given::Files}},
                             .home = "valuesInline"};
  if (root["kind"].text() == "HelmChartInflationGenerator") finder.add(file, root, layout);
  for (const Node& entry : root["helmCharts"]) {
    Found* release = finder.add(file, entry, layout);
    if (release == nullptr || entry["repo"] || release->local_chart != nullptr) continue;
    const Node& home = root.at("helmGlobals.chartHome");
    const std::string folder = resolve_path(folder_of(file.path()), home ? home.text() : "charts");
    release->local_chart =
        finder.index().load(resolve_path(folder, release->chart + "/Chart.yaml"));
    release->is_versioned_elsewhere = true;
  }
}

void read_fleet(Finder& finder, Contents& file, const Node& root) {
  static const Layout layout{.chart = "chart",
                             .version = "version",
                             .name = "releaseName",
                             .layers = {{"values", Given::Inline},
                                        {"valuesFiles", Given::Files},
                                        {"valuesFrom", Given::Hidden}},
                             .home = "values"};
  finder.add(file, root["helm"], layout);
}

void read_ansible(Finder& finder, Contents& file, const Node& tasks) {
  static const Layout layout{.chart = "chart_ref",
                             .version = "chart_version",
                             .name = "release_name|name",
                             .layers = {{"values_files", Given::Files},
                                        {"release_values", Given::Inline},
                                        {"values", Given::Inline},
                                        {"set_values", Given::Expressions}},
                             .home = "values",
                             .reuse_values = "reuse_values",
                             .skip_crds = "skip_crds"};
  if (!tasks.is_list()) return;
  for (const Node& task : tasks) {
    for (const Node& entry : task) {
      if (one_of(split(entry.key(), '.').back(), {"helm", "helm_template"})) {
        finder.add(file, entry, layout);
      } else if (entry.key().ends_with("tasks") ||
                 one_of(entry.key(), {"block", "rescue", "always"})) {
        read_ansible(finder, file, entry);
      }
    }
  }
}

void read_chart_objects(Finder& finder, Contents& file) {
  static const Layout k3s{.chart = "spec.chart",
                          .version = "spec.version",
                          .name = "metadata.name",
                          .layers = {{"spec.valuesContent", Given::Inline},
                                     {"spec.valuesSecrets", Given::Hidden},
                                     {"spec.set", Given::Hidden}}};
  static const Layout add_on{.chart = "spec.chartName",
                             .version = "spec.version",
                             .name = "spec.releaseName",
                             .layers = {{"spec.valuesTemplate", Given::Inline}},
                             .reuse_values = "spec.options.upgrade.reuseValues",
                             .skip_crds = "spec.options.skipCRDs"};
  for (const Object& object : file.objects) {
    if (object.is("helm.cattle.io", "HelmChart")) finder.add(file, *object.node, k3s);
    if (object.is("addons.cluster.x-k8s.io", "HelmChartProxy"))
      finder.add(file, *object.node, add_on);
  }
}

}  // namespace

void read_other_tools(Finder& finder, Contents& file) {
  read_chart_objects(finder, file);
  // The regions that this opens hold values, not releases.
  std::size_t left = file.source.regions().size();
  for (const Region& region : file.source.regions()) {
    if (left-- == 0) break;
    if (!is_data(region.language)) continue;
    for (const Node* root : region.roots) {
      read_helmfile(finder, file, *root);
      read_kustomization(finder, file, *root);
      read_ansible(finder, file, *root);
      if (base_name(file.path()) == "fleet.yaml") read_fleet(finder, file, *root);
    }
  }
}

}  // namespace migrate::helm
