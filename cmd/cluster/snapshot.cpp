#include "cmd/cluster/snapshot.hpp"

#include <algorithm>
#include <optional>
#include <stdexcept>

#include "cmd/cluster/manifest.hpp"
#include "cmd/cluster/stored_state.hpp"
#include "transforms/core/parallel.hpp"
#include "transforms/core/text.hpp"

namespace migrate::cli {
namespace {

/// An entry of `live-kinds`.
struct LiveKinds {
  KindSet kinds;
  /// Without one of these words an object is someone else's.
  std::optional<WordSet> holding;
};

std::vector<LiveKinds> read_live_kinds(const Catalog& catalog) {
  std::vector<LiveKinds> all;
  for (const Node* table : catalog.tables("live-kinds")) {
    for (const Node& entry : *table) {
      const Params params(entry, {"groups", "kinds", "holding"});
      LiveKinds& kinds = all.emplace_back(LiveKinds{KindSet(params)});
      const std::vector<std::string_view> words = params.texts("holding");
      if (!words.empty())
        kinds.holding.emplace(std::vector<std::string>(words.begin(), words.end()));
    }
  }
  return all;
}

/// A list in a namespace that does not exist is empty, which would pass for clean.
void require_namespace(const Kubectl& kubectl, std::string_view name_space) {
  try {
    kubectl.get("/api/v1/namespaces/" + std::string(name_space));
  } catch (const RequestError& error) {
    // A user who may not read the namespace itself may still list what is in it.
    if (!contains(error.what(), "(NotFound)")) return;
    throw std::runtime_error("context " + kubectl.context() + " has no namespace " +
                             std::string(name_space));
  }
}

class SnapshotTaker {
 public:
  SnapshotTaker(const Kubectl& kubectl, std::string_view name_space, LiveFindings& findings)
      : kubectl_(kubectl),
        name_space_(name_space),
        findings_(findings),
        live_kinds_(read_live_kinds(findings.selection().catalog())),
        stored_(findings) {
    const Catalog& catalog = findings.selection().catalog();
    for (const Node* table : catalog.tables("secret-kinds")) {
      for (const Node& entry : *table)
        secret_kinds_.emplace_back(Params(entry, {"groups", "kinds"}));
    }
    for (const Node* table : catalog.tables("copying-annotations")) {
      for (const Node& name : *table) copying_annotations_.emplace_back(name.text());
    }
  }

  Snapshot run() const {
    const auto wants_group = [&](std::string_view group) {
      const auto has_it = [&](const LiveKinds& each) { return each.kinds.has_group(group); };
      return stored_.wants_group(group) || std::ranges::any_of(live_kinds_, has_it);
    };
    const std::vector<Resource> resources = discover(kubectl_, wants_group, findings_);
    std::vector<Snapshot> parts(resources.size());
    parallel_for(resources.size(), [&](std::size_t i) { read(resources[i], parts[i]); });

    Snapshot whole;
    for (Snapshot& part : parts) {
      std::ranges::move(part.files, std::back_inserter(whole.files));
      whole.objects_read += part.objects_read;
    }
    return whole;
  }

 private:
  void read(const Resource& resource, Snapshot& part) const {
    const auto live = std::ranges::find_if(live_kinds_, [&](const LiveKinds& each) {
      return each.kinds.has(resource.group, resource.kind);
    });
    const bool has_state = stored_.wants(resource);
    if (live == live_kinds_.end() && !has_state) return;
    const auto has_it = [&](const KindSet& each) {
      return each.has(resource.group, resource.kind);
    };
    if (std::ranges::any_of(secret_kinds_, has_it)) {
      findings_.add_unread(resource.name(), "a rule file asks for them, but they hold secrets");
      return;
    }
    try {
      kubectl_.list(resource.path(name_space_), "", [&](Json& object) {
        ++part.objects_read;
        if (has_state) stored_.check(resource, object);
        if (live != live_kinds_.end()) keep(resource, *live, object, part);
      });
    } catch (const RequestError& error) {
      findings_.add_unread(resource.name(), error.what());
    }
  }

  /// Leaves what a person would keep in a repository.
  void strip_server_fields(Json& object) const {
    object.erase("status");
    Json& metadata = object["metadata"];
    for (const char* key : {"creationTimestamp", "generation", "managedFields", "ownerReferences",
                            "resourceVersion", "uid"}) {
      metadata.erase(key);
    }
    const auto annotations = metadata.find("annotations");
    if (annotations == metadata.end() || !annotations->is_object()) return;
    for (const std::string& key : copying_annotations_) annotations->erase(key);
  }

  void keep(const Resource& resource, const LiveKinds& live, Json& object, Snapshot& part) const {
    // A release that Helm keeps in a ConfigMap holds the chart's Secrets.
    if (text_at(object, "/metadata/labels/owner") == "helm" &&
        !text_at(object, "/data/release").empty()) {
      return;
    }
    strip_server_fields(object);
    // The items of a built-in kind's list do not say what they are.
    Json manifest{{"apiVersion", resource.api_version()}, {"kind", resource.kind}};
    manifest.update(object);
    std::string text = yaml_text(manifest);
    if (live.holding && !live.holding->occurs_in(text)) return;
    part.files.push_back(live_file(object_name(resource.kind, object), std::move(text)));
  }

  const Kubectl& kubectl_;
  std::string_view name_space_;
  LiveFindings& findings_;
  std::vector<LiveKinds> live_kinds_;
  StoredState stored_;
  std::vector<KindSet> secret_kinds_;
  std::vector<std::string> copying_annotations_;
};

}  // namespace

Snapshot take_snapshot(const Kubectl& kubectl, std::string_view name_space,
                       LiveFindings& findings) {
  if (!name_space.empty()) require_namespace(kubectl, name_space);
  return SnapshotTaker(kubectl, name_space, findings).run();
}

}  // namespace migrate::cli
