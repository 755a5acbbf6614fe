#pragma once

#include <cstdint>
#include <deque>
#include <initializer_list>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "transforms/views/builds/builds.hpp"
#include "transforms/views/helm/known_charts.hpp"
#include "transforms/views/helm/release.hpp"

namespace migrate::helm {

/// How a tool's key gives values.
enum class ValuesForm : std::uint8_t {
  Inline,       ///< A map, or YAML in a string.
  Files,        ///< A path, or a list of paths and maps.
  Pairs,        ///< A list of `{name, value}`.
  Expressions,  ///< A list of `{value: "a=1,b=2"}`.
  Hidden,       ///< Out of sight.
};

/// Where a chart may come from. One from a chart repository is never a folder of the same name.
enum class ChartOrigin : bool { Any, Repository };

/// The dotted paths at which a tool's description of a release keeps each thing. Paths with `|`
/// between them are alternatives.
struct ReleaseFields {
  struct Layer {
    std::string_view path;
    ValuesForm given;
  };

  std::string_view chart;
  std::string_view version;
  std::string_view name;
  std::vector<Layer> layers;
  /// The inline values, to be made when a release has none.
  std::string_view home;
  std::string_view reuse_values;
  std::string_view skip_crds;
};

/// Stands for the name of an umbrella chart, whose values count only through its dependencies. The
/// name itself would mislead: a wrapper is often called after the chart it wraps.
constexpr std::string_view kUmbrella = "(umbrella)";

/// A release as its tool describes it, before umbrella charts are looked into.
struct ReleaseCandidate : ChartRelease {
  /// The file that describes it.
  IndexedFile* file = nullptr;
};

/// Collects the releases of a repository. Each tool's reader describes them through it.
class ReleaseCollector {
 public:
  ReleaseCollector(FileSet& file_set, const Builds& builds, const KnownCharts& charts);

  FileSet& file_set() const { return *file_set_; }
  const Builds& builds() const { return *builds_; }
  const KnownCharts& charts() const { return *charts_; }
  Variables& variables() { return variables_; }
  std::deque<ReleaseCandidate>& found() { return found_; }

  /// Starts a release of the chart that `reference` names: `repo/name`, a URL, an archive or a
  /// folder. A version in the reference becomes the release's.
  ReleaseCandidate& add(IndexedFile& file, const Node& reference,
                        ChartOrigin origin = ChartOrigin::Any);
  /// A release as `layout` describes it. Null when `map` names no chart.
  ReleaseCandidate* add(IndexedFile& file, const Node& map, const ReleaseFields& layout);
  void add_layers(ReleaseCandidate& release, const Node& value, ValuesForm given);
  /// Adds the file at `path`, looked for from `folder`, or else from the release's own file.
  void add_file(ReleaseCandidate& release, std::string_view path,
                const std::string* folder = nullptr);
  /// Adds one layer with all the assignments, if there are any.
  static void add_assignments(ReleaseCandidate& release, std::vector<Setting> assignments);

  /// A file as a script in `file` would name it: from its own folder or one above, perhaps after a
  /// variable that holds such a folder.
  IndexedFile* load_near(const IndexedFile& file, std::string_view path);
  /// The manifest with this kind and name that lies closest to `file`.
  const Object* object_near(const IndexedFile& file, std::string_view kind, std::string_view name);
  /// The ConfigMap and Secret generators of the kustomization in this folder.
  const std::vector<const Node*>& generators_in(std::string_view folder) {
    return generators_[folder];
  }
  /// Asks for the files that hold `word`, because they may bind or supply values.
  void want(std::string_view word);
  const std::set<std::string>& wanted() const { return wanted_; }

 private:
  FileSet* file_set_;
  const Builds* builds_;
  const KnownCharts* charts_;
  Variables variables_;
  std::deque<ReleaseCandidate> found_;
  std::set<std::string> wanted_;
  std::map<std::string_view, std::vector<const Node*>> generators_;
  /// By kind, then by name, then by path.
  using Namesakes = std::map<std::string_view, const Object*>;
  std::map<std::string, std::map<std::string_view, Namesakes>, std::less<>> objects_;
};

/// The first of the alternatives in `paths` that `map` has.
const Node& first_at(const Node& map, std::string_view paths);
/// The option, if it is there and not false.
const Node* switched_on(const Node& option);
/// The pieces of `a=1,b={x,y}`. The setting goes with its last piece.
std::vector<Setting> split_assignments(const Setting& set);

void read_flux(ReleaseCollector& collector, IndexedFile& file);
/// After all files: kustomize patches of Flux releases.
void read_flux_patches(ReleaseCollector& collector);
void read_argo(ReleaseCollector& collector, IndexedFile& file);
void read_commands(ReleaseCollector& collector, IndexedFile& file);
void read_terraform(ReleaseCollector& collector, IndexedFile& file);
/// helmfile, kustomize, Fleet, Ansible, k3s and the Cluster API add-on provider.
void read_other_tools(ReleaseCollector& collector, IndexedFile& file);
/// After all files: charts in the repository, and the releases that umbrella charts stand for.
void read_charts(ReleaseCollector& collector);

}  // namespace migrate::helm
