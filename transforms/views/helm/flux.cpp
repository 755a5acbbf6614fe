// Flux: HelmRelease, the sources and ConfigMaps it names, and kustomize patches aimed at it.
#include <unordered_map>

#include "transforms/core/path.hpp"
#include "transforms/core/text.hpp"
#include "transforms/views/helm/release_collector.hpp"

namespace migrate::helm {
namespace {

constexpr std::string_view kFluxGroup = "helm.toolkit.fluxcd.io";
constexpr std::string_view kSourceVersion =
    "spec.ref.semver|spec.ref.tag|spec.ref.branch|spec.version";

const Node& flux_source(Finder& finder, const Contents& file, const Node& reference) {
  const std::string_view kind = reference["kind"].text();
  const Object* source = finder.object_near(file, kind, reference["name"].text());
  if (source == nullptr) finder.want(kind);
  return source == nullptr ? Node::missing() : *source->node;
}

Found& add_flux_chart(Finder& finder, Contents& file, const Node& spec) {
  if (const Node& reference = spec["chartRef"]) {
    const Node& source = flux_source(finder, file, reference);
    const Node& chart = first_at(source, "spec.url|spec.chart");
    Found& release = finder.add(file, chart ? chart : reference, Origin::Repository);
    release.node = &reference;
    release.version = finder.variables().expand(first_at(source, kSourceVersion));
    return release;
  }
  const Node& chart = spec.at("chart.spec");
  const bool is_folder = one_of(chart.at("sourceRef.kind").text(), {"GitRepository", "Bucket"});
  Found& release = finder.add(file, chart["chart"] ? chart["chart"] : spec,
                              is_folder ? Origin::Any : Origin::Repository);
  if (!is_folder) {
    release.version = finder.variables().expand(chart["version"]);
    return release;
  }
  release.is_versioned_elsewhere = true;
  const KnownChart* known = finder.charts().find(release.chart);
  if (known == nullptr || release.local_chart != nullptr) return release;
  // Only a tag of the product's own repository is a version of the chart.
  const Node& source = flux_source(finder, file, chart["sourceRef"]);
  if (base_name(source.at("spec.url").text()).starts_with(known->product)) {
    release.version = finder.variables().expand(first_at(source, kSourceVersion));
  }
  return release;
}

/// Adds the file that a kustomization puts under `key` of the ConfigMap or Secret `name`.
bool add_generated(Finder& finder, Found& release, std::string_view name, std::string_view key) {
  const std::string_view home = folder_of(release.file->path());
  for (std::string_view folder = home;; folder = folder_of(folder)) {
    const Contents* file = finder.index().load(resolve_path(folder, "kustomization.yaml"));
    const Node& root = file == nullptr ? Node::missing() : file->region().root();
    for (const std::string_view generators : {"configMapGenerator", "secretGenerator"}) {
      for (const Node& generator : root[generators]) {
        if (generator["name"].text() != name) continue;
        for (const Node& item : generator["files"]) {
          const std::vector<std::string_view> parts = split(item.text(), '=');
          if (base_name(parts.front()) != key) continue;
          const std::string base(folder);
          finder.add_file(release, parts.back(), &base);
          return true;
        }
      }
    }
    if (folder.empty()) return false;
  }
}

void add_values_from(Finder& finder, Found& release, const Node& item) {
  if (const Node& target = item["targetPath"]; target.is_scalar()) {
    Finder::add_assignments(
        release,
        {{.entries = {&item}, .name_node = &target, .name_part = Span(0, target.text().size())}});
    return;
  }
  const std::string_view name = item["name"].text();
  const std::string_view key = item["valuesKey"] ? item["valuesKey"].text() : "values.yaml";
  if (add_generated(finder, release, name, key)) return;

  const Object* holder = finder.object_near(*release.file, item["kind"].text(), name);
  if (holder == nullptr) {
    release.is_all_visible = false;
    if (finder.charts().find(release.chart) != nullptr) finder.want(name);
    return;
  }
  const Node& text = (*holder->node)[holder->kind == "Secret" ? "stringData" : "data"][key];
  if (!text || finder.index().contents_of(text).encrypted) release.is_all_visible = false;
  finder.add_layers(release, text, Given::Inline);
}

void add_flux_settings(Finder& finder, Found& release, const Node& spec) {
  for (const Node& item : spec["valuesFrom"]) add_values_from(finder, release, item);
  finder.add_layers(release, spec["values"], Given::Inline);
  release.home = &spec;
  release.home_path = "values";
  release.reuse_values = switched_on(spec.at("upgrade.preserveValues"));
  release.crd_policy = switched_on(first_at(spec, "install.crds|upgrade.crds|install.skipCRDs"));
  if (spec["releaseName"]) release.name = spec["releaseName"].text();
}

void add_flux_release(Finder& finder, Contents& file, const Object& object) {
  const Node& spec = (*object.node)["spec"];
  if (!spec.is_map()) return;
  Found& release = add_flux_chart(finder, file, spec);
  const std::string target(spec["targetNamespace"].text());
  release.name = (target.empty() ? "" : target + "-") + std::string(object.name);
  // These lie in the chart's source, which is this repository only for a chart found here.
  const Node& files = first_at(spec, "chart.spec.valuesFiles|chart.spec.valuesFile");
  finder.add_layers(release, files, release.local_chart != nullptr ? Given::Files : Given::Hidden);
  add_flux_settings(finder, release, spec);
}

void add_operations(Finder& finder, Found& release, const Node& operations) {
  Values layer{.prefix = {"spec", "values"}};
  for (const Node& operation : operations) {
    const Node& path = operation["path"];
    const Node& value = operation["value"];
    if (path.text() == "/spec/chart/spec/version")
      release.version = finder.variables().expand(value);
    if (path.text() == "/spec/releaseName") release.name = value.text();
    if (!path.text().starts_with("/spec/values")) continue;
    layer.assignments.push_back({.entries = {&operation},
                                 .name_node = &path,
                                 .name_part = Span(0, path.text().size()),
                                 .value_node = value ? &value : nullptr});
  }
  if (!layer.assignments.empty()) release.layers.push_back(std::move(layer));
}

void add_patched(Finder& finder, const Found& base, const Node& body) {
  Found& release = finder.found().emplace_back(base);
  release.role = ChartRelease::Role::Patch;
  release.file = finder.index().load(body.region->source->path());
  release.node = &body;
  release.amends = base.node;
  release.version = finder.variables().expand(body.at("spec.chart.spec.version"));
  release.is_versioned_elsewhere = true;
  release.home = release.reuse_values = release.crd_policy = nullptr;
  if (body.is_list()) add_operations(finder, release, body);
  if (body["spec"].is_map()) add_flux_settings(finder, release, body["spec"]);
}

}  // namespace

void read_flux(Finder& finder, Contents& file) {
  for (const Object& object : file.objects) {
    if (object.is(kFluxGroup, "HelmRelease")) {
      const bool names_chart =
          static_cast<bool>(first_at(*object.node, "spec.chart.spec.chart|spec.chartRef"));
      if (names_chart || !finder.index().is_merge_patch(*object.node)) {
        add_flux_release(finder, file, object);
      }
    } else if (object.is("source.toolkit.fluxcd.io", "OCIRepository") &&
               finder.charts().find(base_name(object.node->at("spec.url").text())) != nullptr) {
      finder.want("chartRef");
    }
  }
}

void read_flux_patches(Finder& finder) {
  std::unordered_map<const Node*, const Found*> by_spec;
  for (const Found& release : finder.found()) by_spec.emplace(release.home, &release);
  for (const Patch& patch : finder.index().patches()) {
    if (patch.body == nullptr || patch.body->at("spec.chart.spec.chart")) continue;
    for (const Object* target : patch.targets) {
      if (!target->is(kFluxGroup, "HelmRelease")) continue;
      const auto base = by_spec.find(&(*target->node)["spec"]);
      if (base != by_spec.end()) add_patched(finder, *base->second, *patch.body);
    }
  }
}

}  // namespace migrate::helm
