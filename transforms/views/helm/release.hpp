#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "transforms/views/builds/builds.hpp"
#include "transforms/views/files/file_set.hpp"
#include "transforms/views/files/variables.hpp"
#include "transforms/views/helm/values.hpp"

namespace migrate {

/// A place that installs a chart.
struct ChartRelease {
  enum class Role : std::uint8_t {
    Install,     ///< Installs or upgrades the chart.
    Fresh,       ///< Only ever installs or renders it, as `helm install` does.
    Patch,       ///< Only adds to other releases, as an overlay or a chart's own values do.
    Dependency,  ///< An entry in the `dependencies` of an umbrella chart.
    Copy,        ///< The `Chart.yaml` of a copy of the chart, templates included.
  };

  Role role = Role::Install;
  /// The chart's name, or "" when nothing tells.
  std::string chart;
  /// The scalar that names the chart. For a patch, its body.
  const Node* node = nullptr;
  /// For a kustomize patch, the `node` of the release that it changes.
  const Node* amends = nullptr;
  /// Its text is "" when no version is given here.
  LocatedText version;
  /// The chart's `Chart.yaml`, when it lies in the repository.
  const IndexedFile* local_chart = nullptr;
  /// The chart lies in the repository, or its version is given in another place.
  bool is_versioned_elsewhere = false;
  /// The release's name, or "" when it is unknown.
  std::string name;

  /// Later layers win.
  std::vector<Values> layers;
  /// Nothing but `layers` gives values to the release.
  bool is_all_visible = true;
  /// Where values go when there is no layer to hold them: the dotted `home_path` below the map
  /// `home`, or a new `--set` in the command `home`.
  const Node* home = nullptr;
  std::string home_path;

  /// The option that keeps the values of the last release.
  const Node* reuse_values = nullptr;
  /// The option that skips the chart's `crds/` folder.
  const Node* crd_policy = nullptr;

  /// Whether `layers` are the files beside a `Chart.yaml`, each of which goes on top of the first
  /// and of no other.
  bool has_alternative_layers() const {
    return role != Role::Install && role != Role::Fresh && amends == nullptr;
  }
};

/// The releases and the layers of values that each file holds.
struct HelmView {
  PerFile<ChartRelease> releases;
  PerFile<Values> values;
};

/// Loads the files that releases name.
HelmView link_helm(FileSet& files, const Builds& builds);

}  // namespace migrate
