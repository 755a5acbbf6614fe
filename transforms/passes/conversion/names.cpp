#include "transforms/passes/conversion/names.hpp"

#include <algorithm>
#include <map>
#include <tuple>

#include "transforms/core/parallel.hpp"

namespace migrate {
namespace {

/// The deepest folder that holds both paths, with its final slash.
std::string_view shared_folder(std::string_view a, std::string_view b) {
  const auto ends = std::mismatch(a.begin(), a.end(), b.begin(), b.end());
  const std::string_view shared = a.substr(0, static_cast<std::size_t>(ends.first - a.begin()));
  return shared.substr(0, shared.rfind('/') + 1);
}

bool may_be_same(std::string_view a, std::string_view b) {
  return a == b || a.empty() || b.empty() || is_templated(a) || is_templated(b);
}

/// `exp.cluster.x-k8s.io` and `cluster.x-k8s.io` are two homes of one kind.
bool is_same_group(std::string_view a, std::string_view b) {
  return a.empty() || a.ends_with(b) || b.ends_with(a);
}

bool links_by_name(const Part& part) {
  const bool refers = part.role >= Part::Role::Reference && part.role <= Part::Role::Selector;
  const bool is_bare_target =
      part.role == Part::Role::Selector && part.name.empty() && part.api_version == nullptr;
  return refers && !is_bare_target && part.links.empty() && !part.is_aimed_abroad;
}

}  // namespace

std::size_t Names::KeyHash::operator()(const Key& key) const {
  return (key.kind.hash() * 31) + key.name.hash();
}

Names::Names(PartList& parts) : parts_(parts), referrers_(parts.size()) {
  const bool has_nameless = std::ranges::any_of(
      parts, [](const Part& part) { return !part.is_object() && part.name.empty(); });
  manifests_.reserve(parts.size());
  for (std::size_t i = 0; i < parts.size(); ++i) {
    const Part& part = parts[i];
    if (part.role != Part::Role::Manifest) continue;
    const bool is_skipped = !part.file->skip_reason.empty();
    manifests_[{part.kind, part.name, is_skipped}].push_back(i);
    if (has_nameless && !part.name.empty()) manifests_[{part.kind, "", is_skipped}].push_back(i);
  }
  const auto by_path = [&](std::size_t a, std::size_t b) {
    return parts[a].file != parts[b].file && parts[a].file->path() < parts[b].file->path();
  };
  for (auto& [key, manifests] : manifests_) {
    if (!std::is_sorted(manifests.begin(), manifests.end(), by_path)) {
      std::stable_sort(manifests.begin(), manifests.end(), by_path);
    }
  }
  link_references();
}

std::span<const std::size_t> Names::nearest(Interned kind, Interned name,
                                            const Contents& from) const {
  const auto found = manifests_.find({kind, name, !from.skip_reason.empty()});
  if (found == manifests_.end()) return {};
  const std::vector<std::size_t>& all = found->second;
  const auto path = [&](std::size_t part) -> std::string_view { return parts_[part].file->path(); };
  const auto from_on = [&](std::string_view start) {
    return std::partition_point(all.begin(), all.end(),
                                [&](std::size_t part) { return path(part) < start; });
  };
  // A selector without a name reaches everywhere, unless it is an example in a guide.
  const bool is_example = from.region().language == Language::Markdown;
  if (name.empty() && !is_example) return all;
  const auto here = from_on(from.path());
  if (is_example || (here != all.end() && parts_[*here].file == &from)) {
    return {here, std::partition_point(here, all.end(), [&](std::size_t part) {
              return parts_[part].file == &from;
            })};
  }
  std::string_view folder = here == all.end() ? "" : shared_folder(from.path(), path(*here));
  if (here != all.begin()) folder = std::max(folder, shared_folder(from.path(), path(*(here - 1))));
  const auto first = from_on(folder);
  return {first, std::partition_point(first, all.end(), [&](std::size_t part) {
            return path(part).starts_with(folder);
          })};
}

void Names::link_references() {
  std::map<std::tuple<const std::size_t*, std::size_t, std::string_view, std::string_view>,
           std::size_t>
      sets;
  std::vector<std::span<const std::size_t>> candidates(parts_.size());
  parallel_in_runs(parts_.size(), 512, [&](std::size_t i) {
    const Part& part = parts_[i];
    if (links_by_name(part)) candidates[i] = nearest(part.kind, part.name, *part.file);
  });
  for (std::size_t i = 0; i < candidates.size(); ++i) {
    const Part& part = parts_[i];
    const std::span<const std::size_t> near = candidates[i];
    const auto is_meant = [&](std::size_t other) {
      return may_be_same(part.name_space, parts_[other].name_space) &&
             is_same_group(part.api.group, parts_[other].api.group);
    };
    if (near.size() == 1 && is_meant(near.front())) {
      parts_[i].links = {near.front()};
      referrers_[near.front()].push_back(i);
    } else if (near.size() > 1) {
      const auto [set, is_new] = sets.try_emplace(
          {near.data(), near.size(), part.name_space, part.api.group}, parts_.size());
      Part all{Part::Role::Set, part.file, part.node};
      if (is_new) std::copy_if(near.begin(), near.end(), std::back_inserter(all.links), is_meant);
      if (is_new) parts_.push_back(std::move(all));
      parts_[i].links = {set->second};
    }
  }
}

std::vector<const Node*> Names::clusters_of(const Part& referrer) const {
  if (referrer.kind == "Cluster") return {referrer.node};
  std::vector<const Node*> clusters;
  const std::string_view name = referrer.node->at("spec.clusterName").text();
  if (name.empty()) return clusters;
  for (const std::size_t cluster : nearest("Cluster", name, *referrer.file))
    clusters.push_back(parts_[cluster].node);
  return clusters;
}

std::vector<const Node*> Names::relatives(std::size_t part, std::string_view name) const {
  const Node& self = *parts_[part].node;
  if (name == "self") return {&self};
  if (name == "machine" && self.at("spec.version")) return {&self["spec"]};
  std::vector<const Node*> found;
  for (const std::size_t position : referrers_[part]) {
    const Part& reference = parts_[position];
    if (reference.holder == npos || reference.role != Part::Role::Reference) continue;
    if (name == "machine" && reference.node->key() == "configRef")
      found.push_back(reference.node->parent->parent);
    if (name != "cluster") continue;
    for (const Node* cluster : clusters_of(parts_[reference.holder])) found.push_back(cluster);
  }
  return found;
}

}  // namespace migrate
