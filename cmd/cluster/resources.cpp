#include "cmd/cluster/resources.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "transforms/core/parallel.hpp"
#include "transforms/core/text.hpp"

namespace migrate::cli {
namespace {

std::string root_of(const Resource& resource) {
  return (resource.group.empty() ? "/api/" : "/apis/") + resource.api_version();
}

/// Each with only its group and version. The server lists a group's preferred version first.
std::vector<Resource> versions_served(const Json& groups) {
  std::vector<Resource> versions{{.version = "v1"}};
  for (const Json& group : value_at(groups, "/groups")) {
    for (const Json& version : value_at(group, "/versions")) {
      versions.push_back({text_at(group, "/name"), text_at(version, "/version")});
    }
  }
  return versions;
}

std::vector<Resource> resources_in(const Json& listing, const Resource& version) {
  std::vector<Resource> resources;
  for (const Json& entry : value_at(listing, "/resources")) {
    if (!has(value_at(entry, "/verbs"), "list") || contains(text_at(entry, "/name"), "/")) continue;
    resources.push_back({version.group, version.version, text_at(entry, "/kind"),
                         text_at(entry, "/name"), value_at(entry, "/namespaced") == true});
  }
  return resources;
}

}  // namespace

KindSet::KindSet(const Params& params)
    : groups(params.texts("groups")), kinds(params.texts("kinds")) {
  params.required("groups");
  params.required("kinds");
}

bool KindSet::has_group(std::string_view group) const { return any_glob_matches(groups, group); }

bool KindSet::has(std::string_view group, std::string_view kind) const {
  return has_group(group) && any_glob_matches(kinds, kind);
}

std::string Resource::path(std::string_view name_space) const {
  if (!namespaced || name_space.empty()) return fmt::format("{}/{}", root_of(*this), plural);
  return fmt::format("{}/namespaces/{}/{}", root_of(*this), name_space, plural);
}

std::string object_name(std::string_view kind, const Json& object) {
  const std::string name_space = text_at(object, "/metadata/namespace");
  return fmt::format("{}/{}{}{}", kind, name_space, name_space.empty() ? "" : "/",
                     text_at(object, "/metadata/name"));
}

std::vector<Resource> discover(const Kubectl& kubectl,
                               const std::function<bool(std::string_view)>& wants_group,
                               LiveFindings& findings) {
  std::vector<Resource> versions = versions_served(kubectl.groups());
  std::erase_if(versions, [&](const Resource& version) { return !wants_group(version.group); });
  std::vector<std::vector<Resource>> served(versions.size());
  parallel_for(versions.size(), [&](std::size_t i) {
    try {
      served[i] = resources_in(kubectl.get(root_of(versions[i])), versions[i]);
    } catch (const RequestError& error) {
      findings.add_unread(versions[i].api_version(), error.what());
    }
  });

  std::vector<Resource> resources;
  std::set<std::string> seen;
  for (const std::vector<Resource>& some : served) {
    std::ranges::copy_if(some, std::back_inserter(resources),
                         [&](const Resource& each) { return seen.insert(each.name()).second; });
  }
  return resources;
}

}  // namespace migrate::cli
