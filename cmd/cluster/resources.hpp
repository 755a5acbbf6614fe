#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "cmd/cluster/kubectl.hpp"
#include "cmd/cluster/live_findings.hpp"
#include "transforms/catalog/params.hpp"

namespace migrate::cli {

/// Kinds as the catalog names them: globs under `groups` and `kinds`.
struct KindSet {
  explicit KindSet(const Params& params);

  bool has_group(std::string_view group) const;
  bool has(std::string_view group, std::string_view kind) const;

  std::vector<std::string_view> groups;
  std::vector<std::string_view> kinds;
};

/// A kind that the server serves, at the version that it prefers.
struct Resource {
  std::string group;
  std::string version;
  std::string kind;
  std::string plural;
  bool namespaced = false;

  std::string api_version() const { return group.empty() ? version : group + '/' + version; }
  /// As kubectl names it, such as `deployments.apps`.
  std::string name() const { return group.empty() ? plural : plural + '.' + group; }
  /// An empty `name_space` means all of them.
  std::string path(std::string_view name_space) const;
};

/// `Kind/namespace/name`, or `Kind/name`.
std::string object_name(std::string_view kind, const Json& object);

/// The listable resources of the wanted groups. A group that does not answer is reported.
std::vector<Resource> discover(const Kubectl& kubectl,
                               const std::function<bool(std::string_view)>& wants_group,
                               LiveFindings& findings);

}  // namespace migrate::cli
