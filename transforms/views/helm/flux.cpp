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

const Node& flux_source(ReleaseCollector& collector, const IndexedFile& file,
                        const Node& reference) {
  const std::string_view kind = reference["kind"].text();
  const Object* source = collector.object_near(file, kind, reference["name"].text());
  if (source == nullptr) collector.want(kind);
  return source == nullptr ? Node::missing() : *source->node;
}

ReleaseCandidate& add_flux_chart(ReleaseCollector& collector, IndexedFile& file, const Node& spec) {
  if (const Node& reference = spec["chartRef"]) {
    const Node& source = flux_source(collector, file, reference);
    const Node& chart = first_at(source, "spec.url|spec.chart");
    ReleaseCandidate& release =
        collector.add(file, chart ? chart : reference, ChartOrigin::Repository);
    release.node = &reference;
    release.version = collector.variables().expand(first_at(source, kSourceVersion));
    return release;
  }
  const Node& chart = spec.at("chart.spec");
  const bool is_folder = one_of(chart.at("sourceRef.kind").text(), {"GitRepository", "Bucket"});
  ReleaseCandidate& release = collector.add(file, chart["chart"] ? chart["chart"] : spec,
                                            is_folder ? ChartOrigin::Any : ChartOrigin::Repository);
  if (!is_folder) {
    release.version = collector.variables().expand(chart["version"]);
    return release;
  }
  release.is_versioned_elsewhere = true;
  const KnownChart* known = collector.charts().find(release.chart);
  if (known == nullptr || release.local_chart != nullptr) return release;
  // Only a tag of the product's own repository is a version of the chart.
  const Node& source = flux_source(collector, file, chart["sourceRef"]);
  if (base_name(source.at("spec.url").text()).starts_with(known->product)) {
    release.version = collector.variables().expand(first_at(source, kSourceVersion));
  }
  return release;
}

/// Adds the file that a kustomization puts under `key` of the ConfigMap or Secret `name`. The
/// kustomization closest above the release's file counts.
bool add_generated(ReleaseCollector& collector, ReleaseCandidate& release, std::string_view name,
                   std::string_view key) {
  for (std::string_view folder = folder_of(release.file->path());; folder = folder_of(folder)) {
    for (const Node* generator : collector.generators_in(folder)) {
      if (generator->in_any_case("name").text() != name) continue;
      for (const Node& item : generator->in_any_case("files")) {
        const std::vector<std::string_view> parts = split(item.text(), '=');
        if (base_name(parts.front()) != key) continue;
        const std::string base(folder);
        collector.add_file(release, parts.back(), &base);
        return true;
      }
    }
    if (folder.empty()) return false;
  }
}

/// The text that a value of a Secret's `data` stands for. Repeated calls give the same node.
const Node& decoded(const Node& data) {
  Source& source = *data.region->source;
  for (const Region& region : source.regions()) {
    if (region.host != nullptr && region.host->style == Style::Base64 &&
        region.host->parent == &data)
      return *region.host;
  }
  Node& text = source.make_node(*data.region, Kind::Scalar, Style::Base64, data.resolved().span);
  text.parent = &data;
  source.decode(text);
  return text;
}

void add_values_from(ReleaseCollector& collector, ReleaseCandidate& release, const Node& item) {
  if (const Node& target = item["targetPath"]; target.is_scalar()) {
    ReleaseCollector::add_assignments(
        release,
        {{.entries = {&item}, .name_node = &target, .name_part = Span(0, target.text().size())}});
    return;
  }
  const std::string_view name = item["name"].text();
  const std::string_view key = item["valuesKey"] ? item["valuesKey"].text() : "values.yaml";
  if (add_generated(collector, release, name, key)) return;

  const Object* holder = collector.object_near(*release.file, item["kind"].text(), name);
  if (holder == nullptr) {
    release.is_all_visible = false;
    if (collector.charts().find(release.chart) != nullptr) collector.want(name);
    return;
  }
  const Node& data = (*holder->node)["data"][key];
  const Node& plain = (*holder->node)["stringData"][key];
  const Node& text =
      holder->kind != "Secret" ? data : (plain || !data.is_literal() ? plain : decoded(data));
  if (!text || collector.file_set().file_of(text).encrypted) release.is_all_visible = false;
  collector.add_layers(release, text, ValuesForm::Inline);
}

void add_flux_settings(ReleaseCollector& collector, ReleaseCandidate& release, const Node& spec) {
  for (const Node& item : spec["valuesFrom"]) add_values_from(collector, release, item);
  // The branches of a template may each have the key.
  for_each_entry(spec, [&](const Node& entry) {
    if (entry.key() == "values") collector.add_layers(release, entry, ValuesForm::Inline);
  });
  release.home = &spec;
  release.home_path = "values";
  release.reuse_values = switched_on(spec.at("upgrade.preserveValues"));
  release.crd_policy = switched_on(spec.at("install.skipCRDs"));
  for (const std::string_view policy : {"upgrade.crds", "install.crds"}) {
    if (spec.at(policy).text() == "Skip") release.crd_policy = &spec.at(policy);
  }
  if (spec["releaseName"]) release.name = spec["releaseName"].text();
}

void add_flux_release(ReleaseCollector& collector, IndexedFile& file, const Object& object) {
  const Node& spec = (*object.node)["spec"];
  if (!spec.is_map()) return;
  ReleaseCandidate& release = add_flux_chart(collector, file, spec);
  const std::string target(spec["targetNamespace"].text());
  release.name = (target.empty() ? "" : target + "-") + std::string(object.name);
  // These lie in the chart's source, which is this repository only for a chart found here.
  const Node& files = first_at(spec, "chart.spec.valuesFiles|chart.spec.valuesFile");
  collector.add_layers(release, files,
                       release.local_chart != nullptr ? ValuesForm::Files : ValuesForm::Hidden);
  add_flux_settings(collector, release, spec);
}

void add_operations(ReleaseCollector& collector, ReleaseCandidate& release,
                    const Node& operations) {
  Values layer{.prefix = {"spec", "values"}};
  for (const Node& operation : operations) {
    const Node& path = operation["path"];
    const Node& value = operation["value"];
    if (path.text() == "/spec/chart/spec/version")
      release.version = collector.variables().expand(value);
    if (path.text() == "/spec/releaseName") release.name = value.text();
    if (!path.text().starts_with("/spec/values")) continue;
    layer.assignments.push_back(Setting::operation(operation));
  }
  if (!layer.assignments.empty()) release.layers.push_back(std::move(layer));
}

const ReleaseCandidate& add_patched(ReleaseCollector& collector, const ReleaseCandidate& base,
                                    const Node& body) {
  ReleaseCandidate& release = collector.found().emplace_back(base);
  release.role = ChartRelease::Role::Patch;
  release.file = collector.file_set().load(body.region->source->path());
  release.node = &body;
  release.amends = base.node;
  release.version = collector.variables().expand(body.at("spec.chart.spec.version"));
  release.is_versioned_elsewhere = true;
  release.home = release.reuse_values = release.crd_policy = nullptr;
  if (body.is_list()) add_operations(collector, release, body);
  if (const Node& values = body.at("spec.values"); values && values.is_null())
    release.layers.push_back({.assignments = {Setting::entry(values)}, .prefix = {"values"}});
  if (body["spec"].is_map()) add_flux_settings(collector, release, body["spec"]);
  return release;
}

}  // namespace

void read_flux(ReleaseCollector& collector, IndexedFile& file) {
  for (const Object& object : file.objects) {
    if (object.is(kFluxGroup, "HelmRelease")) {
      const bool names_chart =
          static_cast<bool>(first_at(*object.node, "spec.chart.spec.chart|spec.chartRef"));
      if (names_chart || !collector.builds().is_merge_patch(*object.node)) {
        add_flux_release(collector, file, object);
      }
    } else if (object.is("source.toolkit.fluxcd.io", "OCIRepository") &&
               collector.charts().find(base_name(object.node->at("spec.url").text())) != nullptr) {
      collector.want("chartRef");
    }
  }
}

void read_flux_patches(ReleaseCollector& collector) {
  std::unordered_map<const Node*, const ReleaseCandidate*> by_spec;
  for (const ReleaseCandidate& release : collector.found()) by_spec.emplace(release.home, &release);
  // Each patch goes on top of those that its build has applied before it.
  std::unordered_map<const Application*, const ReleaseCandidate*> after;
  for (const Application& step : collector.builds().applications()) {
    if (step.object == nullptr || !step.object->is(kFluxGroup, "HelmRelease")) continue;
    const ReleaseCandidate* base =
        step.before == nullptr ? by_spec[&(*step.object->node)["spec"]] : after[step.before];
    const Patch& patch = *step.patch;
    const bool amends = base != nullptr && (patch.is_json() || patch.is_merge()) &&
                        !patch.body->at("spec.chart.spec.chart");
    after[&step] = amends ? &add_patched(collector, *base, *patch.body) : base;
  }
}

}  // namespace migrate::helm
