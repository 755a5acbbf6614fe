// Argo CD: the sources of an Application, or of an ApplicationSet's template.
#include "transforms/core/path.hpp"
#include "transforms/core/text.hpp"
#include "transforms/views/helm/release_collector.hpp"

namespace migrate::helm {
namespace {

/// The chart of a source that gives a `path`, which may as well hold plain manifests.
ReleaseCandidate* add_argo_folder(ReleaseCollector& collector, IndexedFile& file,
                                  const Node& source) {
  const std::string_view path = source["path"].text();
  if (path.empty()) return nullptr;
  const bool is_upstream =
      base_name(folder_of(path)) == "charts" && collector.charts().find(base_name(path)) != nullptr;
  const IndexedFile* local = collector.file_set().load(resolve_path(path, "Chart.yaml"));
  if (local == nullptr && !is_upstream && !source["helm"]) return nullptr;

  ReleaseCandidate& release = collector.add(file, source["path"]);
  release.is_versioned_elsewhere = true;
  if (local != nullptr) return &release;
  if (collector.charts().find(release.chart) == nullptr) release.chart.clear();
  if (is_upstream) release.version = collector.variables().expand(source["targetRevision"]);
  return &release;
}

void add_argo_files(ReleaseCollector& collector, ReleaseCandidate& release, const Node& files) {
  for (const Node& item : files) {
    const std::string_view path = item.text();
    // `$values/` and `/` start at the root of a repository, anything else at the chart.
    const bool from_root = path.find_first_of("$/") == 0;
    if (!from_root && release.local_chart == nullptr) {
      release.is_all_visible = false;
      continue;
    }
    const std::string folder(from_root ? "" : folder_of(release.local_chart->path()));
    collector.add_file(release, from_root ? path.substr(path.find('/') + 1) : path, &folder);
  }
}

void add_argo_source(ReleaseCollector& collector, IndexedFile& file, const Node& application,
                     const Node& source) {
  ReleaseCandidate* release =
      source["chart"] ? collector.add(file, source, {.chart = "chart", .version = "targetRevision"})
                      : add_argo_folder(collector, file, source);
  if (release == nullptr) return;
  const Node& helm = source["helm"];
  release->name =
      (helm["releaseName"] ? helm["releaseName"] : application.at("metadata.name")).text();
  add_argo_files(collector, *release, helm["valueFiles"]);
  collector.add_layers(*release, helm["values"], ValuesForm::Inline);
  collector.add_layers(*release, helm["valuesObject"], ValuesForm::Inline);
  collector.add_layers(*release, helm["parameters"], ValuesForm::Pairs);
  collector.add_layers(*release, helm["fileParameters"], ValuesForm::Pairs);
  release->crd_policy = switched_on(helm["skipCrds"]);
  // A `valuesObject` would replace the `values` string.
  release->home = helm["values"] ? nullptr : &source;
  release->home_path = "helm.valuesObject";
}

}  // namespace

void read_argo(ReleaseCollector& collector, IndexedFile& file) {
  for (const Object& object : file.objects) {
    const bool is_set = object.is("argoproj.io", "ApplicationSet");
    if (!is_set && !object.is("argoproj.io", "Application")) continue;
    const Node& application = is_set ? object.node->at("spec.template") : *object.node;
    add_argo_source(collector, file, application, application.at("spec.source"));
    for (const Node& source : application.at("spec.sources")) {
      add_argo_source(collector, file, application, source);
    }
  }
}

}  // namespace migrate::helm
