#include "cmd/cluster/candidates.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <mutex>

#include "transforms/core/move_all.hpp"
#include "transforms/core/parallel.hpp"
#include "transforms/core/path.hpp"
#include "transforms/core/text.hpp"
#include "transforms/proof/chart_builds.hpp"
#include "transforms/proof/contents.hpp"
#include "transforms/proof/flow_text.hpp"
#include "transforms/proof/kustomize_builds.hpp"
#include "transforms/syntax/parse.hpp"

namespace migrate::cli {
namespace {

/// Each document, or the items of one that is a list.
std::vector<const Node*> top_level_nodes(const Region& region) {
  std::vector<const Node*> nodes;
  for (const Node* root : region.roots) {
    if (!(*root)["kind"].text().ends_with("List") || !(*root)["items"]) {
      nodes.push_back(root);
      continue;
    }
    for (const Node& item : (*root)["items"]) nodes.push_back(&item);
  }
  return nodes;
}

/// Alerts, dashboards and cloud-init have placeholders of their own, which are sent as they are.
bool is_template(const Node& object) {
  bool found = !object["kind"].is_literal() || !object["apiVersion"].is_literal() ||
               is_templated(object.at("metadata.name").text()) ||
               is_templated(object.at("metadata.namespace").text());
  walk(object, [&](const Node& node) {
    const std::string_view text = node.text();
    const bool is_variable = text.starts_with("${") && !contains(text, " ");
    found = found || node.template_filled || node.maybe_template_filled || is_variable ||
            contains(text, " .Values.");
  });
  return found;
}

std::string_view obstacle_to(const Node& object) {
  if (!object["apiVersion"] || !object["kind"]) return "not a Kubernetes object";
  if (is_template(object)) return kTemplateReason;
  if (object.at("metadata.name").text().empty() ||
      object["apiVersion"].text().starts_with("kustomize.config.")) {
    return "not a named object that a server stores";
  }
  return "";
}

std::vector<std::string> verified_groups(const Catalog& catalog) {
  std::vector<std::string> groups;
  for (const Node* table : catalog.tables("verified-groups")) {
    for (const Node& group : *table) groups.emplace_back(group.text());
  }
  return groups;
}

}  // namespace

Candidates::Candidates(const Migration& migration, Repository& repository,
                       const proof::Runner& runner)
    : migration_(&migration),
      groups_(verified_groups(migration.index().catalog())),
      index_(migration.index().catalog(), repository, {WordSet(groups_)}) {
  proof::Paths paths;
  for (const IndexedFile* file : index_.files()) {
    const auto is_own = [&](const Object& object) {
      return !object.is_reference && object.holder == nullptr &&
             object.node->region->host == nullptr &&
             is_verified((*object.node)["apiVersion"].text());
    };
    if (file->is_in_scope() && std::ranges::any_of(file->objects, is_own))
      paths.insert(file->path());
  }
  for (const Rewrite& rewrite : migration.rewrites()) paths.emplace(rewrite.path);
  const proof::Paths built = add_builds(paths, repository, runner);
  for (const std::string& path : paths) {
    if (!built.contains(path)) add_file(path);
  }
}

bool Candidates::is_verified(std::string_view api_version) const {
  const std::string group = fmt::format(".{}", ApiVersion::parse(api_version).group);
  return std::ranges::any_of(groups_,
                             [&](const std::string& own) { return group.ends_with('.' + own); });
}

std::vector<const Node*> Candidates::parse_objects(std::string text, Language language) {
  return top_level_nodes(parse_as(parsed_.emplace_back(File{.bytes = std::move(text)}), language));
}

void Candidates::add(const Node& object, std::vector<const Node*> sources, std::string build) {
  if (const std::string_view obstacle = obstacle_to(object); !obstacle.empty()) {
    skipped_.push_back({sources.front()->region->source->path(), std::string(obstacle)});
    return;
  }
  std::string manifest = proof::flow_document(object);
  // Overlays often leave an object of their base as it is.
  if (!build.empty() && !manifests_.insert(manifest).second) return;
  const std::string_view group = ApiVersion::parse(object["apiVersion"].text()).group;
  objects_.push_back(
      {&object, std::move(sources), std::move(build), std::move(manifest),
       fmt::format("{}{}{}/{}", lowercase(object["kind"].text()), group.empty() ? "" : ".", group,
                   object.at("metadata.name").text()),
       !object.at("metadata.namespace").text().empty()});
}

void Candidates::add_file(const std::string& path) {
  const Rewrite* rewrite = proof::find_rewrite(migration_->rewrites(), path);
  const Index& index = rewrite == nullptr ? index_ : migration_->index();
  const IndexedFile& file = *index.find(path);
  const auto skip = [&](std::string_view reason) {
    skipped_.push_back({file.path(), std::string(reason)});
  };
  const Region& before = file.region();
  if (!is_data(before.language)) return skip("not a manifest");
  const std::vector<const Node*> originals = top_level_nodes(before);
  const std::vector<const Node*> migrated =
      rewrite == nullptr ? originals : parse_objects(rewrite->after(), before.language);
  if (std::ranges::any_of(before.actions, &Action::is_control) ||
      originals.size() != migrated.size()) {
    return skip(kTemplateReason);
  }
  for (std::size_t i = 0; i < originals.size(); ++i) {
    const bool is_changed = proof::flow_text(*originals[i]) != proof::flow_text(*migrated[i]);
    if (!is_changed && !is_verified((*migrated[i])["apiVersion"].text())) continue;
    if (index.builds().is_merge_patch(*originals[i]) || originals[i]->is_list()) {
      skip("a patch cannot be sent by itself");
    } else {
      add(*migrated[i], {originals[i]}, "");
    }
  }
}

/// The manifests, patches and templates of the object's kind that may give it its name. Without
/// any, the kustomization or `Chart.yaml`.
std::vector<const Node*> Candidates::sources_of(const Node& object, const proof::Build& build) {
  std::vector<const Node*> sources;
  for (const proof::Input& input : build.inputs) {
    const IndexedFile* file = one_of(extension_of(input.path), {"yaml", "yml", "json"})
                                  ? index_.load(input.path)
                                  : nullptr;
    if (file == nullptr) continue;
    for (const Node* source : top_level_nodes(file->region())) {
      const std::string_view name = source->at("metadata.name").text();
      const bool may_name_it =
          is_templated(name) || contains(object.at("metadata.name").text(), name);
      if ((*source)["kind"].text() == object["kind"].text() && may_name_it)
        sources.push_back(source);
    }
  }
  if (sources.empty()) sources.push_back(&index_.load(build.file)->region().root());
  return sources;
}

void Candidates::add_built(const proof::Build& build, const std::string& before,
                           std::string after) {
  std::set<std::string> originals;
  for (const Node* object : parse_objects(before, Language::Yaml))
    originals.insert(proof::flow_text(*object));
  for (const Node* object : parse_objects(std::move(after), Language::Yaml)) {
    const bool is_changed = !before.empty() && !originals.contains(proof::flow_text(*object));
    if (object->is_map() && (is_changed || is_verified((*object)["apiVersion"].text()))) {
      add(*object, sources_of(*object, build), build.verdict.name());
    }
  }
}

proof::Paths Candidates::add_builds(const proof::Paths& paths, Repository& repository,
                                    const proof::Runner& runner) {
  proof::ChartBuilds charts(index_, repository, paths);
  std::vector<proof::Build> builds = proof::kustomize_builds(index_, paths);
  std::erase_if(builds, [](const proof::Build& build) { return build.is_included; });
  move_all(charts.builds, builds);

  std::mutex turn;
  const auto run = [&](const proof::Build& build, const std::vector<Rewrite>& rewrites) {
    proof::Output output = runner(build, [&] {
      const std::scoped_lock lock(turn);
      return proof::contents_of(build, repository, rewrites);
    });
    if (!output.succeeded) throw proof::Unproved("it does not build");
    return std::move(output.text);
  };
  std::vector<std::pair<std::string, std::string>> results(builds.size());
  parallel_for(builds.size(), [&](std::size_t i) {
    const std::vector<Rewrite> rewrites =
        proof::rewrites_read_by(builds[i], migration_->rewrites());
    try {
      if (builds[i].verdict.is_proved())
        results[i] = {rewrites.empty() ? "" : run(builds[i], {}), run(builds[i], rewrites)};
    } catch (const proof::Unproved& unproved) {
      builds[i].verdict.reason = unproved.what();
    }
  });

  proof::Paths read;
  for (std::size_t i = 0; i < builds.size(); ++i) {
    const proof::Verdict& verdict = builds[i].verdict;
    if (!verdict.is_proved()) {
      skipped_.push_back({index_.load(builds[i].file)->path(),
                          fmt::format("{} cannot be built: {}", verdict.name(), verdict.reason)});
      continue;
    }
    add_built(builds[i], results[i].first, std::move(results[i].second));
    for (const proof::Input& input : builds[i].inputs) {
      // The file of a Flux or Argo CD object gives a part to the build, and is sent as well.
      if (input.part == nullptr && input.embedded == nullptr) read.insert(input.path);
    }
  }
  return read;
}

}  // namespace migrate::cli
