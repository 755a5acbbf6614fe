#include "transforms/passes/conversion/reference_resolver.hpp"

#include <algorithm>
#include <map>
#include <tuple>

#include "transforms/core/parallel.hpp"
#include "transforms/views/index.hpp"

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

/// A kind may move between a group and a subgroup of it.
bool is_same_group(std::string_view a, std::string_view b) {
  return a.empty() || a.ends_with(b) || b.ends_with(a);
}

bool links_by_name(const ConversionItem& item) {
  const bool refers =
      item.role >= ConversionItem::Role::Reference && item.role <= ConversionItem::Role::Selector;
  // A patch's target reaches only its own build, and a class's selector only the class's templates.
  const bool is_bare_target = item.role == ConversionItem::Role::Selector && item.name.empty() &&
                              (item.api_version == nullptr || item.holder != npos);
  return refers && !is_bare_target && item.links.empty() && !item.targets_remote_base &&
         !item.misses_by_version;
}

}  // namespace

ReferenceResolver::ReferenceResolver(ConversionItems& items, const ReferenceTable& table)
    : items_(items), table_(table), referrers_(items.size()) {
  std::vector<std::pair<Key, std::size_t>> keyed;
  bool has_nameless = false;
  for (std::size_t i = 0; i < items.size(); ++i) {
    const ConversionItem& item = items[i];
    has_nameless |= !item.is_object() && item.name.empty();
    if (item.role == ConversionItem::Role::Manifest)
      keyed.push_back({{item.kind, item.name, !item.file->skip_reason.empty()}, i});
  }
  for (std::size_t i = 0, named = has_nameless ? keyed.size() : 0; i < named; ++i) {
    const auto [key, item] = keyed[i];
    if (!key.name.empty()) keyed.push_back({{key.kind, {}, key.is_skipped}, item});
  }
  const auto by_path = [&](const auto& a, const auto& b) {
    const IndexedFile* first = items[a.second].file;
    const IndexedFile* second = items[b.second].file;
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
  for (const auto& [key, item] : keyed) {
    keys_.push_back(key);
    manifests_.push_back(item);
  }
  link_references();
}

std::span<const std::size_t> ReferenceResolver::nearest(Interned kind, Interned name,
                                                        const IndexedFile& from) const {
  const Key wanted{kind, name, !from.skip_reason.empty()};
  const auto [first_key, end_key] =
      std::equal_range(keys_.begin(), keys_.end(), wanted,
                       [](const Key& a, const Key& b) { return a.rank() < b.rank(); });
  if (first_key == end_key) return {};
  const std::span all(manifests_.begin() + (first_key - keys_.begin()),
                      manifests_.begin() + (end_key - keys_.begin()));
  const auto path = [&](std::size_t item) -> std::string_view { return items_[item].file->path(); };
  const auto from_on = [&](std::string_view start) {
    return std::partition_point(all.begin(), all.end(),
                                [&](std::size_t item) { return path(item) < start; });
  };
  // A selector without a name reaches everywhere, unless it is an example in a guide.
  const bool is_example = from.region().language == Language::Markdown;
  if (name.empty() && !is_example) return all;
  const auto here = from_on(from.path());
  if (is_example || (here != all.end() && items_[*here].file == &from)) {
    return {here, std::partition_point(here, all.end(), [&](std::size_t item) {
              return items_[item].file == &from;
            })};
  }
  std::string_view folder = here == all.end() ? "" : shared_folder(from.path(), path(*here));
  if (here != all.begin()) folder = std::max(folder, shared_folder(from.path(), path(*(here - 1))));
  const auto first = from_on(folder);
  return {first, std::partition_point(first, all.end(), [&](std::size_t item) {
            return path(item).starts_with(folder);
          })};
}

void ReferenceResolver::link_references() {
  std::map<std::tuple<const std::size_t*, std::size_t, std::string_view, std::string_view>,
           std::size_t>
      sets;
  std::vector<std::span<const std::size_t>> candidates(items_.size());
  parallel_in_runs(items_.size(), 512, [&](std::size_t i) {
    const ConversionItem& item = items_[i];
    if (links_by_name(item)) candidates[i] = nearest(item.kind, item.name, *item.file);
  });
  for (std::size_t i = 0; i < candidates.size(); ++i) {
    const ConversionItem& item = items_[i];
    const std::span<const std::size_t> near = candidates[i];
    const auto is_meant = [&](std::size_t other) {
      return may_be_same(item.name_space, items_[other].name_space) &&
             is_same_group(item.api.group, items_[other].api.group);
    };
    if (near.size() == 1 && is_meant(near.front())) {
      items_[i].links = {near.front()};
      referrers_[near.front()].push_back(i);
    } else if (near.size() > 1) {
      const auto [set, is_new] = sets.try_emplace(
          {near.data(), near.size(), item.name_space, item.api.group}, items_.size());
      ConversionItem all{ConversionItem::Role::Set, item.file, item.node};
      if (is_new) std::copy_if(near.begin(), near.end(), std::back_inserter(all.links), is_meant);
      if (is_new) items_.add(std::move(all));
      items_[i].links = {set->second};
    }
  }
}

std::vector<const Node*> ReferenceResolver::relatives(std::size_t item, const Node& self,
                                                      std::string_view name) const {
  if (name == "self") return {&self};
  const ReferenceTable::Relative* relative = table_.relative(name);
  if (relative == nullptr) return {};
  if (!relative->having.empty() && self["spec"][relative->having]) return {&self["spec"]};
  std::vector<const Node*> found;
  for (const std::size_t position : referrers_[item]) {
    const ConversionItem& reference = items_[position];
    if (reference.holder == npos || reference.role != ConversionItem::Role::Reference) continue;
    const ConversionItem& referrer = items_[reference.holder];
    if (relative->kind.empty()) {
      for (const Node* outer = reference.node->parent; outer != nullptr; outer = outer->parent) {
        if (&outer->at(relative->refers_at) == reference.node) found.push_back(outer);
      }
    } else if (referrer.kind.view() == relative->kind) {
      found.push_back(referrer.node);
    } else if (const std::string_view named = referrer.node->at(relative->named_at).text();
               !named.empty()) {
      for (const std::size_t other : nearest(relative->kind, named, *referrer.file))
        found.push_back(items_[other].node);
    }
  }
  // A reference that has lost its version is no item, so a converted referrer is looked for here.
  const ConversionItem& own = items_[item];
  const auto names_it = [&](const Node& field) {
    return field["kind"].text() == own.kind.view() && field["name"].text() == own.name.view();
  };
  if (!found.empty() || relative->kind.empty()) return found;
  for (const Object& other : own.file->objects) {
    if (other.kind == relative->kind &&
        std::any_of((*other.node)["spec"].begin(), Node::end(), names_it))
      found.push_back(other.node);
  }
  return found;
}

}  // namespace migrate
