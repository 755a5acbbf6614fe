#include "transforms/passes/conversion/reference_resolver.hpp"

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

Names::Names(Parts& parts) : parts_(parts), referrers_(parts.size()) {
  std::vector<std::pair<Key, std::size_t>> keyed;
  bool has_nameless = false;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    const Part& part = parts[i];
    has_nameless |= !part.is_object() && part.name.empty();
    if (part.role == Part::Role::Manifest)
      keyed.push_back({{part.kind, part.name, !part.file->skip_reason.empty()}, i});
  }
  for (std::size_t i = 0, named = has_nameless ? keyed.size() : 0; i < named; ++i) {
    const auto [key, part] = keyed[i];
    if (!key.name.empty()) keyed.push_back({{key.kind, {}, key.is_skipped}, part});
  }
  const auto by_path = [&](const auto& a, const auto& b) {
    const Contents* first = parts[a.second].file;
    const Contents* second = parts[b.second].file;
    return first == second ? a.second < b.second : first->path() < second->path();
  };
  std::ranges::sort(keyed, {},
                    [](const auto& each) { return std::pair(each.first.rank(), each.second); });
  // Files that were pulled in come last in the index, so this is seldom needed.
  for (auto first = keyed.begin(); first != keyed.end();) {
    const auto end = std::find_if(first, keyed.end(), [&](const auto& each) {
      return each.first.rank() != first->first.rank();
    });
    if (!std::is_sorted(first, end, by_path)) std::sort(first, end, by_path);
    first = end;
  }
  for (const auto& [key, part] : keyed) {
    keys_.push_back(key);
    manifests_.push_back(part);
  }
  link_references();
}

std::span<const std::size_t> Names::nearest(Interned kind, Interned name,
                                            const Contents& from) const {
  const Key wanted{kind, name, !from.skip_reason.empty()};
  const auto [first_key, end_key] =
      std::equal_range(keys_.begin(), keys_.end(), wanted,
                       [](const Key& a, const Key& b) { return a.rank() < b.rank(); });
  if (first_key == end_key) return {};
  const std::span all(manifests_.begin() + (first_key - keys_.begin()),
                      manifests_.begin() + (end_key - keys_.begin()));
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
      if (is_new) parts_.add(std::move(all));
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
