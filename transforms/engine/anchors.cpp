#include "transforms/engine/anchors.hpp"

#include <algorithm>
#include <tuple>
#include <unordered_map>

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
  Fix* fix;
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
std::vector<SharedEdit> shared_edits(PendingResults& pending) {
  std::vector<SharedEdit> shared;
  if (std::ranges::none_of(pending.index->files(), has_aliases)) return shared;
  Routes routes;
  for (Fix& fix : pending.fixes) {
    if (fix.is_withheld) continue;
    for (const Edit& edit : fix.edits) {
      if (const std::size_t count = routes.affected_by(edit); count > 1)
        shared.push_back({&edit, &fix, count});
    }
  }
  std::sort(shared.begin(), shared.end(),
            [](const SharedEdit& a, const SharedEdit& b) { return a.identity() < b.identity(); });
  return shared;
}

/// The same place can be reached twice, as values bound by two releases are.
void link_repeats(PendingResults& pending) {
  std::vector<std::pair<std::tuple<std::size_t, Span, const Rule*>, Fix*>> subjects;
  for (Fix& fix : pending.fixes) {
    if (fix.is_withheld || fix.diagnostics.empty() || fix.diagnostics.front().is_detail) continue;
    const Diagnostic& main = fix.diagnostics.front();
    subjects.push_back({{main.where.source->number, main.where.span, main.rule}, &fix});
  }
  std::ranges::stable_sort(subjects, {}, [](const auto& subject) { return subject.first; });
  for (std::size_t i = 1; i < subjects.size(); ++i) {
    if (subjects[i - 1].first == subjects[i].first)
      subjects[i].second->link(*subjects[i - 1].second);
  }
}

}  // namespace

void link_shared_edits(PendingResults& pending) {
  link_repeats(pending);
  const std::vector<SharedEdit> shared = shared_edits(pending);
  std::vector<Fix*> disputed;
  for (std::size_t first = 0, end = 0; first < shared.size(); first = end) {
    for (; end < shared.size() && shared[end].identity() == shared[first].identity(); ++end)
      shared[end].fix->link(*shared[first].fix);
    if (end - first < shared[first].routes) disputed.push_back(shared[first].fix);
  }
  for (Fix* fix : disputed)
    pending.withhold({fix}, "an anchor shares it with a place where the edit would be wrong");
}

}  // namespace migrate
