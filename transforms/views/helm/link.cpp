// Decides which chart each layer of values belongs to.
#include <algorithm>
#include <set>
#include <unordered_set>

#include "transforms/core/parallel.hpp"
#include "transforms/core/path.hpp"
#include "transforms/core/text.hpp"
#include "transforms/syntax/parse.hpp"
#include "transforms/views/helm/release_collector.hpp"

namespace migrate::helm {
namespace {

/// How often further files are searched for. A release can name a source, the source a ConfigMap,
/// and another release can read the same ConfigMap.
constexpr int kSearches = 3;

/// The layers of a repository, each once, with the charts that read it.
class Bindings {
 public:
  explicit Bindings(ReleaseCollector& collector) : collector_(&collector) {}

  void bind(ReleaseCandidate& release);
  /// Finds the values in `file` that nothing binds.
  void recognise_in(IndexedFile& file);
  /// Finds the values that a release may read in a way that cannot be followed: those that nothing
  /// binds, in its folder or under its chart's name.
  void bind_doubtful(const ReleaseCandidate& release);
  void publish(PerFile<Values>& values);

 private:
  using Identity = std::pair<const Node*, std::vector<std::string>>;

  void add(const Values& layer, std::string_view chart);
  void add_nested(const Values& layer);
  void recognise_below(const Node& node);
  const KnownCharts& charts() const { return collector_->charts(); }

  ReleaseCollector* collector_;
  std::vector<Values> layers_;
  std::map<Identity, std::size_t> positions_;
  std::unordered_set<const Node*> claimed_;
};

void Bindings::add(const Values& layer, std::string_view chart) {
  const Node* anchor = layer.tree != nullptr ? &layer.tree->resolved() : layer.anchor();
  const Identity identity{anchor, layer.tree != nullptr ? Identity::second_type{} : layer.prefix};
  const auto [position, is_new] = positions_.emplace(identity, layers_.size());
  if (is_new) layers_.push_back(layer);
  Values& known = layers_[position->second];
  known.is_defaults |= layer.is_defaults;
  if (chart.empty()) return;
  claimed_.insert(anchor);
  if (!has(known.other_charts, chart)) known.other_charts.emplace_back(chart);
}

/// Finds a known chart's values under a key of its name, as an umbrella chart from elsewhere takes
/// them.
void Bindings::add_nested(const Values& layer) {
  for (const KnownChart& chart : charts().all()) {
    const Values inner = layer.below(chart.name);
    if (charts().recognise(inner) == &chart) add(inner, chart.name);
  }
}

void Bindings::bind(ReleaseCandidate& release) {
  // If a release names no chart, its values decide which one it is. If it names another chart, that
  // is a fork of the product's only if it runs the product's images.
  for (const Values& layer : release.layers) {
    const KnownChart* chart = charts().recognise(layer);
    const bool is_open = charts().find(release.chart) == nullptr && release.chart != kUmbrella;
    if (chart != nullptr && is_open && (release.chart.empty() || chart->has_image(layer))) {
      release.chart = chart->name;
      release.version = {};
      release.is_versioned_elsewhere = true;
    }
  }
  for (Values& layer : release.layers) {
    if (release.chart == kUmbrella) {
      claimed_.insert(layer.tree == nullptr ? nullptr : &layer.tree->resolved());
      continue;
    }
    layer.chart = release.chart;
    add(layer, release.chart);
    add_nested(layer);
  }
}

void Bindings::recognise_below(const Node& node) {
  // Under `properties`, a JSON schema names the same keys without setting them.
  if (node.kind == Kind::Alias || claimed_.contains(&node) || node.key() == "properties") return;
  const bool is_heredoc = node.region->language == Language::Hcl && node.is_scalar() &&
                          !node.template_filled && contains(node.text(), ":\n");
  if (is_heredoc) embed(node, Language::Yaml);

  const auto is_telling = [&](const Node& entry) {
    return has(charts().telling_keys(), entry.key());
  };
  if (node.is_map() && std::ranges::any_of(node, is_telling)) {
    if (const KnownChart* chart = charts().recognise({.tree = &node})) {
      add({.tree = &node}, chart->name);
      // Something may yet bind these values to another chart.
      const Node* host = node.region->host;
      collector_->want(host == nullptr ? base_name(node.region->source->path()) : "valuesFrom");
      return;
    }
  }
  for (const Node& child : node) recognise_below(child);
}

void Bindings::recognise_in(IndexedFile& file) {
  for (const Region& region : file.source.regions()) {
    if (!is_data(region.language) && region.language != Language::Hcl) continue;
    // JSON in a `--set-json` is reached through its assignment.
    if (region.host != nullptr && region.host->region->language == Language::List) continue;
    for (const Node* root : region.roots) recognise_below(*root);
  }
}

void Bindings::bind_doubtful(const ReleaseCandidate& release) {
  if (charts().find(release.chart) == nullptr || !release.file->skip_reason.empty()) return;
  for (const std::string_view key : charts().telling_keys())
    collector_->want(std::string(key) + ":");
  const auto is_telling = [&](const Node& entry) {
    return has(charts().telling_keys(), entry.key());
  };
  for (const IndexedFile* file : collector_->file_set().files()) {
    const Node& root = file->region().root();
    const bool is_near = is_within(file->path(), folder_of(release.file->path())) ||
                         contains(file->path(), release.chart);
    if (!is_near || file->region().language != Language::Yaml || !file->objects.empty() ||
        claimed_.contains(&root) || std::ranges::none_of(root, is_telling))
      continue;
    add({.tree = &root}, release.chart);
    add({.tree = &root}, kUnknownChart);
  }
}

void Bindings::publish(PerFile<Values>& values) {
  const auto is_known = [&](const std::string& chart) { return charts().find(chart) != nullptr; };
  for (Values& layer : layers_) {
    const std::vector<std::string> readers = std::exchange(layer.other_charts, {});
    const IndexedFile& file = collector_->file_set().file_of(*layer.anchor());
    if (std::ranges::any_of(readers, is_known) && !std::ranges::all_of(readers, is_known)) {
      layer.other_charts = readers;
    }
    if (readers.empty() || !layer.other_charts.empty()) {
      layer.chart.clear();
      values[file].push_back(layer);
      continue;
    }
    for (const std::string& chart : readers) {
      layer.chart = chart;
      values[file].push_back(layer);
    }
  }
}

/// Whether each file may hold values or a release that its objects and commands do not show.
std::vector<char> worth_reading(const FileSet& files, const KnownCharts& charts) {
  std::vector<std::string> words = charts.words();
  words.insert(words.end(), {"releases", "helmChart", "chart_ref", "helm_release", "  chart:"});
  const WordSet telling(std::move(words));
  std::vector<char> worth(files.files().size());
  parallel_for(worth.size(), [&](std::size_t i) {
    worth[i] = static_cast<char>(telling.occurs_in(files.files()[i]->source.text()));
  });
  return worth;
}

void find_and_bind(ReleaseCollector& collector, Bindings& bindings) {
  const std::vector<IndexedFile*>& files = collector.file_set().files();
  const std::vector<char> worth = worth_reading(collector.file_set(), collector.charts());
  for (std::size_t i = 0; i < worth.size(); ++i) {
    read_flux(collector, *files[i]);
    read_argo(collector, *files[i]);
    read_commands(collector, *files[i]);
    if (worth[i] == 0) continue;
    read_terraform(collector, *files[i]);
    read_other_tools(collector, *files[i]);
  }
  read_flux_patches(collector);
  read_charts(collector);
  for (ReleaseCandidate& release : collector.found()) bindings.bind(release);
  for (std::size_t i = 0; i < worth.size(); ++i) {
    if (worth[i] != 0) bindings.recognise_in(*files[i]);
  }
  std::set<std::pair<std::string_view, std::string_view>> searched;
  for (const ReleaseCandidate& release : collector.found()) {
    if (!release.is_all_visible &&
        searched.emplace(folder_of(release.file->path()), release.chart).second)
      bindings.bind_doubtful(release);
  }
}

}  // namespace
}  // namespace migrate::helm

namespace migrate {

HelmView link_helm(FileSet& files, const Builds& builds) {
  const KnownCharts charts(files.catalog());
  std::set<std::string> searched;
  for (int searches = 0;; ++searches) {
    helm::ReleaseCollector collector(files, builds, charts);
    helm::Bindings bindings(collector);
    helm::find_and_bind(collector, bindings);

    std::vector<std::string> words;
    std::ranges::set_difference(collector.wanted(), searched, std::back_inserter(words));
    searched.insert(words.begin(), words.end());
    const std::size_t loaded = files.files().size();
    if (!words.empty() && searches < helm::kSearches) files.load_containing(std::move(words));
    if (files.files().size() != loaded) continue;

    HelmView view{PerFile<ChartRelease>(files), PerFile<Values>(files)};
    bindings.publish(view.values);
    for (helm::ReleaseCandidate& release : collector.found()) {
      if (is_templated(release.name)) release.name.clear();
      if (release.reuse_values != nullptr) release.is_all_visible = false;
      view.releases[*release.file].push_back(static_cast<const ChartRelease&>(release));
    }
    return view;
  }
}

}  // namespace migrate
