// Tools whose releases a ReleaseFields describes in full.
#include "transforms/core/path.hpp"
#include "transforms/core/text.hpp"
#include "transforms/views/helm/release_collector.hpp"

namespace migrate::helm {
namespace {

void read_helmfile(ReleaseCollector& collector, IndexedFile& file, const Node& root) {
  static const ReleaseFields layout{.chart = "chart",
                                    .version = "version",
                                    .name = "name",
                                    .layers = {{"valuesTemplate", ValuesForm::Files},
                                               {"values", ValuesForm::Files},
                                               {"secrets", ValuesForm::Hidden},
                                               {"inherit", ValuesForm::Hidden},
                                               {"setTemplate", ValuesForm::Pairs},
                                               {"set", ValuesForm::Pairs},
                                               {"setString", ValuesForm::Pairs}},
                                    .reuse_values = "reuseValues",
                                    .skip_crds = "skipCRDs"};
  const Node& defaults = root["helmDefaults"];
  for (const std::string_view section : {"releases", "templates"}) {
    for (const Node& entry : root[section]) {
      ReleaseCandidate* release = collector.add(file, entry, layout);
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

void read_kustomization(ReleaseCollector& collector, IndexedFile& file, const Node& root) {
  static const ReleaseFields layout{.chart = "name",
                                    .version = "version",
                                    .name = "releaseName",
                                    .layers = {{"valuesFile", ValuesForm::Files},
                                               {"valuesInline", ValuesForm::Inline},
                                               {"additionalValuesFiles", ValuesForm::Files}},
                                    .home = "valuesInline"};
  if (root["kind"].text() == "HelmChartInflationGenerator") collector.add(file, root, layout);
  for (const Node& entry : root["helmCharts"]) {
    ReleaseCandidate* release = collector.add(file, entry, layout);
    if (release == nullptr || entry["repo"] || release->local_chart != nullptr) continue;
    const Node& home = root.at("helmGlobals.chartHome");
    const std::string folder = resolve_path(folder_of(file.path()), home ? home.text() : "charts");
    release->local_chart =
        collector.file_set().load(resolve_path(folder, release->chart + "/Chart.yaml"));
    release->is_versioned_elsewhere = true;
  }
}

void read_fleet(ReleaseCollector& collector, IndexedFile& file, const Node& root) {
  static const ReleaseFields layout{.chart = "chart",
                                    .version = "version",
                                    .name = "releaseName",
                                    .layers = {{"values", ValuesForm::Inline},
                                               {"valuesFiles", ValuesForm::Files},
                                               {"valuesFrom", ValuesForm::Hidden}},
                                    .home = "values"};
  collector.add(file, root["helm"], layout);
}

void read_ansible(ReleaseCollector& collector, IndexedFile& file, const Node& tasks) {
  static const ReleaseFields layout{.chart = "chart_ref",
                                    .version = "chart_version",
                                    .name = "release_name|name",
                                    .layers = {{"values_files", ValuesForm::Files},
                                               {"release_values", ValuesForm::Inline},
                                               {"values", ValuesForm::Inline},
                                               {"set_values", ValuesForm::Expressions}},
                                    .home = "values",
                                    .reuse_values = "reuse_values",
                                    .skip_crds = "skip_crds"};
  if (!tasks.is_list()) return;
  for (const Node& task : tasks) {
    for (const Node& entry : task) {
      if (one_of(split(entry.key(), '.').back(), {"helm", "helm_template"})) {
        collector.add(file, entry, layout);
      } else if (entry.key().ends_with("tasks") ||
                 one_of(entry.key(), {"block", "rescue", "always"})) {
        read_ansible(collector, file, entry);
      }
    }
  }
}

void read_chart_objects(ReleaseCollector& collector, IndexedFile& file) {
  static const ReleaseFields k3s{.chart = "spec.chart",
                                 .version = "spec.version",
                                 .name = "metadata.name",
                                 .layers = {{"spec.valuesContent", ValuesForm::Inline},
                                            {"spec.valuesSecrets", ValuesForm::Hidden},
                                            {"spec.set", ValuesForm::Hidden}}};
  static const ReleaseFields add_on{.chart = "spec.chartName",
                                    .version = "spec.version",
                                    .name = "spec.releaseName",
                                    .layers = {{"spec.valuesTemplate", ValuesForm::Inline}},
                                    .reuse_values = "spec.options.upgrade.reuseValues",
                                    .skip_crds = "spec.options.skipCRDs"};
  for (const Object& object : file.objects) {
    if (object.is("helm.cattle.io", "HelmChart")) collector.add(file, *object.node, k3s);
    if (object.is("addons.cluster.x-k8s.io", "HelmChartProxy"))
      collector.add(file, *object.node, add_on);
  }
}

}  // namespace

void read_other_tools(ReleaseCollector& collector, IndexedFile& file) {
  read_chart_objects(collector, file);
  // The regions that this opens hold values, not releases.
  std::size_t left = file.source.regions().size();
  for (const Region& region : file.source.regions()) {
    if (left-- == 0) break;
    if (!is_data(region.language)) continue;
    for (const Node* root : region.roots) {
      read_helmfile(collector, file, *root);
      read_kustomization(collector, file, *root);
      read_ansible(collector, file, *root);
      if (base_name(file.path()) == "fleet.yaml") read_fleet(collector, file, *root);
    }
  }
}

}  // namespace migrate::helm
