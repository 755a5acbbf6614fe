#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "cmd/cluster/kubectl.hpp"
#include "cmd/cluster/live_findings.hpp"
#include "transforms/core/repository.hpp"

namespace migrate::cli {

/// What a scan read.
struct Snapshot {
  /// The objects that the catalog's `live-kinds` ask for, one manifest a file.
  std::vector<File> files;
  std::size_t objects_read = 0;
};

/// Lists the cluster, and checks each object's stored state on the way.
/// An empty `name_space` means all of them. Cluster-scoped kinds are always read.
/// Throws std::runtime_error when the namespace does not exist.
Snapshot take_snapshot(const Kubectl& kubectl, std::string_view name_space, LiveFindings& findings);

}  // namespace migrate::cli
