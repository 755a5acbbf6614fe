#include "transforms/engine/anchors.hpp"

#include <algorithm>
#include <tuple>
#include <unordered_map>

#include "transforms/core/disjoint_sets.hpp"

namespace migrate {
namespace {

/// Counts the ways from a document's root to a node.
class Routes {
 public:
  std::size_t to(const Node* node) {
    if (node == nullptr) return 1;
    const Region& region = *node->region;
    if (region.language == Language::List) return to(region.host);
    if (region.aliases.empty()) return 1;
    if (const auto known = routes_.find(node); known != routes_.end()) return known->second;
    std::size_t routes = to(node->parent);
    if (node->aliased) {
      for (const Node* alias : aliases_of(*node)) routes += to(alias);
    }
    return routes_[node] = routes;
  }

  /// An entry's key and place belong to its parent; its value is its own.
  std::size_t affected_by(const Edit& edit) {
    if (edit.op == Edit::Op::Place) return std::max(to(edit.node->parent), to(edit.parent));
    return to(edit.op == Edit::Op::Remove || edit.op == Edit::Op::Rename ? edit.node->parent
                                                                         : edit.node);
  }

 private:
  const std::vector<const Node*>& aliases_of(const Node& anchor) {
    if (!aliases_.contains(&anchor)) {
      for (const Node* alias : anchor.region->aliases) aliases_[alias->first].push_back(alias);
    }
    return aliases_[&anchor];
  }

  std::unordered_map<const Node*, std::size_t> routes_;
  std::unordered_map<const Node*, std::vector<const Node*>> aliases_;
};

struct SharedEdit {
  const Edit* edit;
  std::size_t fix;
  std::size_t routes;

  auto identity() const {
    return std::tie(edit->node, edit->op, edit->parent, edit->span, edit->text);
  }
};

bool has_aliases(const IndexedFile* file) {
  return std::ranges::any_of(file->source.regions(),
                             [](const Region& region) { return !region.aliases.empty(); });
}

/// The edits of values that more than one route leads to, equal ones side by side.
std::vector<SharedEdit> shared_edits(const PendingResults& pending) {
  std::vector<SharedEdit> shared;
  if (std::ranges::none_of(pending.index->files(), has_aliases)) return shared;
  Routes routes;
  for (std::size_t i = 0; i < pending.fixes.size(); ++i) {
    for (const Edit& edit : pending.fixes[i].edits) {
      if (const std::size_t count = routes.affected_by(edit); count > 1)
        shared.push_back({&edit, i, count});
    }
  }
  std::sort(shared.begin(), shared.end(),
            [](const SharedEdit& a, const SharedEdit& b) { return a.identity() < b.identity(); });
  return shared;
}

/// The same file can be reached twice, as values bound by two releases are.
void join_repeats(const PendingResults& pending, DisjointSets& groups) {
  std::vector<std::pair<std::tuple<std::size_t, Span, const Rule*>, std::size_t>> subjects;
  subjects.reserve(pending.fixes.size());
  for (const Fix& fix : pending.fixes) {
    const Diagnostic& main = fix.diagnostics.front();
    subjects.push_back({{main.where.source->number, main.where.span, main.rule}, subjects.size()});
  }
  if (!std::is_sorted(subjects.begin(), subjects.end()))
    std::stable_sort(subjects.begin(), subjects.end());
  for (std::size_t i = 1; i < subjects.size(); ++i) {
    if (subjects[i - 1].first == subjects[i].first)
      groups.join(subjects[i - 1].second, subjects[i].second);
  }
}

}  // namespace

void settle_shared_edits(PendingResults& pending) {
  const std::vector<SharedEdit> shared = shared_edits(pending);
  DisjointSets groups(pending.fixes.size());
  join_repeats(pending, groups);
  std::vector<std::size_t> disputed;
  for (std::size_t first = 0, end = 0; first < shared.size(); first = end) {
    for (; end < shared.size() && shared[end].identity() == shared[first].identity(); ++end) {
      groups.join(shared[first].fix, shared[end].fix);
    }
    if (end - first < shared[first].routes) disputed.push_back(shared[first].fix);
  }
  for (std::size_t i = 0; i < pending.fixes.size(); ++i) {
    if (groups.group_of(i) != i) absorb(pending.fixes[groups.group_of(i)], pending.fixes[i]);
  }
  for (const std::size_t fix : disputed) {
    pending.withhold(pending.fixes[groups.group_of(fix)],
                     "an anchor shares it with a place where the edit would be wrong");
  }
}

}  // namespace migrate
