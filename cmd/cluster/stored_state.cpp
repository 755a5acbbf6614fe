#include "cmd/cluster/stored_state.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "transforms/core/text.hpp"
#include "transforms/views/files/object.hpp"

namespace migrate::cli {
namespace {

constexpr std::string_view kDefinitionGroup = "apiextensions.k8s.io";
constexpr std::string_view kStoredVersions = "capi-live-stored-versions";
constexpr std::string_view kManagedFields = "capi-live-managed-fields";
constexpr std::string_view kOwnership = "karmada-live-crd-ownership";

}  // namespace

StoredState::StoredState(LiveFindings& findings) : findings_(&findings) {
  const Selection& selection = findings.selection();
  for (const Node* table : selection.catalog().tables("dropped-versions")) {
    for (const Node& entry : *table) {
      const Params params(entry, {"product", "target", "groups", "kinds", "versions", "later"});
      const std::optional<Version> target = selection.to(params.text("product"));
      if (!target || *target < params.version("target")) continue;
      dropped_.push_back({KindSet(params), params.texts("versions"), params.flag("later")});
    }
  }
  for (const Node* table : selection.catalog().tables("helm-owned-crds")) {
    for (const Node& name : *table) helm_owned_.push_back(name.text());
  }
}

bool StoredState::wants_group(std::string_view group) const {
  if (group == kDefinitionGroup) {
    return findings_->wants(kStoredVersions) || findings_->wants(kOwnership);
  }
  return findings_->wants(kManagedFields) &&
         std::ranges::any_of(dropped_,
                             [&](const Dropped& each) { return each.kinds.has_group(group); });
}

bool StoredState::wants(const Resource& resource) const {
  const auto drops_it = [&](const Dropped& each) {
    return !each.later && each.kinds.has(resource.group, resource.kind);
  };
  return wants_group(resource.group) &&
         (resource.group == kDefinitionGroup || std::ranges::any_of(dropped_, drops_it));
}

void StoredState::check(const Resource& resource, const Json& object) const {
  if (resource.group != kDefinitionGroup) return check_managed_fields(resource, object);
  const std::string name = object_name(resource.kind, object);
  if (findings_->wants(kStoredVersions)) check_stored_versions(name, object);
  if (findings_->wants(kOwnership) && has(helm_owned_, text_at(object, "/metadata/name"))) {
    check_ownership(name, object);
  }
}

void StoredState::check_stored_versions(const std::string& name, const Json& definition) const {
  for (const Dropped& dropped : dropped_) {
    if (!dropped.kinds.has(text_at(definition, "/spec/group"),
                           text_at(definition, "/spec/names/kind"))) {
      continue;
    }
    for (const Json& entry : value_at(definition, "/status/storedVersions")) {
      const std::string version = text_at(entry, "");
      if (!has(dropped.versions, version)) continue;
      findings_->add(kStoredVersions, dropped.later ? Level::Note : Level::Manual, name,
                     fmt::format("status.storedVersions holds {}{}", version,
                                 dropped.later ? ", which a later release drops" : ""));
    }
  }
}

void StoredState::check_ownership(const std::string& name, const Json& definition) const {
  std::vector<std::string> missing;
  if (text_at(definition, "/metadata/labels/app.kubernetes.io~1managed-by") != "Helm") {
    missing.emplace_back("the label app.kubernetes.io/managed-by=Helm");
  }
  for (const std::string key : {"release-name", "release-namespace"}) {
    if (!text_at(definition, "/metadata/annotations/meta.helm.sh~1" + key).empty()) continue;
    missing.push_back("the annotation meta.helm.sh/" + key);
  }
  if (missing.empty()) return;
  findings_->add(kOwnership, Level::Manual, name,
                 fmt::format("Helm cannot adopt the CRD without {}", fmt::join(missing, " and ")));
}

void StoredState::check_managed_fields(const Resource& resource, const Json& object) const {
  std::vector<std::string> stale;
  for (const Json& entry : value_at(object, "/metadata/managedFields")) {
    const std::string api_version = text_at(entry, "/apiVersion");
    const std::string_view version = ApiVersion::parse(api_version).version;
    const auto drops_it = [&](const Dropped& each) {
      return !each.later && each.kinds.has(resource.group, resource.kind) &&
             has(each.versions, version);
    };
    if (std::ranges::none_of(dropped_, drops_it)) continue;
    stale.push_back(fmt::format("{} (manager {})", version, text_at(entry, "/manager")));
  }
  if (stale.empty()) return;
  findings_->add(kManagedFields, Level::Manual, object_name(resource.kind, object),
                 fmt::format("managedFields holds {}", fmt::join(stale, ", ")));
}

}  // namespace migrate::cli
