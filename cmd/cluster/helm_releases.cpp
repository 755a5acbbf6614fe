#include "cmd/cluster/helm_releases.hpp"

#include <fmt/format.h>
#define ZLIB_CONST
#include <zlib.h>

#include <array>
#include <map>
#include <tuple>

#include "cmd/cluster/manifest.hpp"
#include "cmd/cluster/resources.hpp"
#include "transforms/core/encoding.hpp"
#include "transforms/core/limits.hpp"
#include "transforms/core/text.hpp"
#include "transforms/engine/migration.hpp"

namespace migrate::cli {
namespace {

constexpr std::string_view kCurrentReleases =
    "labelSelector=owner%3Dhelm%2Cstatus%21%3Dsuperseded%2Cstatus%21%3Duninstalled&";
constexpr std::string_view kReleaseSecrets = "fieldSelector=type%3Dhelm.sh%2Frelease.v1&";

/// Empty for data that is damaged or past the size limit.
std::string gunzipped(std::string_view bytes) {
  constexpr int kGzipWindow = MAX_WBITS + 16;
  z_stream stream{};
  stream.next_in = static_cast<const Bytef*>(static_cast<const void*>(bytes.data()));
  stream.avail_in = static_cast<uInt>(bytes.size());
  std::string text;
  std::array<Bytef, 1U << 16U> buffer{};
  int status = inflateInit2(&stream, kGzipWindow);
  while (status == Z_OK && text.size() <= limits::kFileBytes) {
    stream.next_out = buffer.data();
    stream.avail_out = buffer.size();
    status = inflate(&stream, Z_NO_FLUSH);
    text.append(buffer.data(), stream.next_out);
  }
  inflateEnd(&stream);
  return status == Z_STREAM_END ? text : "";
}

struct StoredRelease {
  /// An upgrade starts from the last revision that was deployed, or else from the last of all.
  std::tuple<bool, std::size_t, std::string> rank;
  /// In base64.
  std::string data;
};

/// `storage` is `secrets` or `configmaps`.
std::map<std::string, StoredRelease> list_releases(const Kubectl& kubectl, const char* storage,
                                                   std::string_view name_space) {
  const Resource resource{.version = "v1", .plural = storage, .namespaced = true};
  const bool in_secrets = resource.plural == "secrets";
  const std::string query =
      fmt::format("{}{}", in_secrets ? kReleaseSecrets : "", kCurrentReleases);
  std::map<std::string, StoredRelease> releases;
  kubectl.list(resource.path(name_space), query, [&](const Json& object) {
    const std::string revision = text_at(object, "/metadata/labels/version");
    const std::string data = text_at(object, "/data/release");
    StoredRelease release{
        {text_at(object, "/metadata/labels/status") == "deployed", revision.size(), revision},
        in_secrets ? decode_base64(data) : data};
    StoredRelease& best =
        releases[fmt::format("helm-release/{}/{}", text_at(object, "/metadata/namespace"),
                             text_at(object, "/metadata/labels/name"))];
    if (release.rank >= best.rank) best = std::move(release);
  });
  return releases;
}

Json decoded(const StoredRelease& release) {
  const std::string bytes = decode_base64(release.data);
  return Json::parse(bytes.starts_with('{') ? bytes : gunzipped(bytes), nullptr, false);
}

/// The values inside a Flux object, which binds them to their chart for the rules.
std::string bound_values(const Json& release) {
  Json binding{{"apiVersion", "helm.toolkit.fluxcd.io/v2"}, {"kind", "HelmRelease"}};
  binding["metadata"]["name"] = text_at(release, "/name");
  binding["spec"]["chart"]["spec"] = {{"chart", text_at(release, "/chart/metadata/name")},
                                      {"version", text_at(release, "/chart/metadata/version")}};
  binding["spec"]["values"] = value_at(release, "/config");
  return yaml_text(binding);
}

void check_release(const std::string& name, const Json& release, LiveFindings& findings) {
  MemoryRepository stored({live_file("manifest", text_at(release, "/manifest")),
                           live_file("values", bound_values(release))});
  const Migration migration(findings.selection(), stored);
  for (const Finding& finding : migration.findings()) {
    const std::string part = live_name(finding.path);
    // The next upgrade renders the manifest anew, so only what breaks before that counts.
    const bool breaks =
        finding.rule->timing == Timing::Fails || finding.rule->timing == Timing::Silent;
    if (finding.level == Level::Note || (part == "manifest" && !breaks)) continue;
    findings.add(finding.rule->id, Level::Manual, name,
                 fmt::format("in the stored {}: {}", part, finding.rule->title));
  }
}

}  // namespace

void check_helm_releases(const Kubectl& kubectl, std::string_view name_space,
                         LiveFindings& findings) {
  if (environment("HELM_DRIVER") == "sql") {
    findings.add_unread("helm-release", "HELM_DRIVER says that Helm keeps its releases in SQL");
  }
  for (const char* storage : {"secrets", "configmaps"}) {
    try {
      for (const auto& [name, stored] : list_releases(kubectl, storage, name_space)) {
        if (const Json release = decoded(stored); release.is_object()) {
          check_release(name, release, findings);
        } else {
          findings.add_unread(name, "the stored release cannot be decoded");
        }
      }
    } catch (const RequestError& error) {
      findings.add_unread(storage, error.what());
    }
  }
}

}  // namespace migrate::cli
