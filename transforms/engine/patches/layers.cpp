#include "transforms/engine/patches/layers.hpp"

#include <algorithm>

#include <map>
#include <unordered_map>
#include "transforms/model/by_place.hpp"

namespace migrate {
namespace {

/// The object and its patches, with each operation of a JSON patch by itself.
std::vector<const Node*> parts_of(const Application& last) {
  std::vector<const Node*> parts;
  for (const Node* layer : last.layers()) {
    if (!layer->is_list()) parts.push_back(layer);
    for (const Node& operation : layer->is_list() ? *layer : Node::missing())
      parts.push_back(&operation);
  }
  return parts;
}

bool withhold_in_build(const std::vector<const Node*>& layers, const ByPlace<Diagnostic>& reported,
                       const ByPlace<Fix*>& fixes, PendingResults& pending) {
  std::vector<std::pair<const Node*, Diagnostic>> causes;
  for (const Node* layer : layers) {
    for (const Diagnostic& cause : reported.within(locate_value(*layer)))
      causes.emplace_back(layer, cause);
  }
  bool has_withheld = false;
  for (const Node* layer : causes.empty() ? std::vector<const Node*>() : layers) {
    for (Fix* fix : fixes.within(locate_value(*layer))) {
      const auto cause = std::ranges::find_if(causes, [&](const auto& each) {
        return each.first != layer && each.second.rule == fix->rule;
      });
      if (cause == causes.end() || fix->is_withheld) continue;
      pending.withhold({fix}, needs_person_at(cause->second.where));
      has_withheld = true;
    }
  }
  return has_withheld;
}

}  // namespace

std::optional<std::vector<Fixes>> fixes_across_layers(PendingResults& pending) {
  const std::vector<BuiltContainer>& containers = pending.index->builds().trace().containers;
  std::vector<Fixes> groups;
  if (containers.empty()) return groups;
  std::unordered_multimap<const Node*, Fix*> editors;
  for (Fix& fix : pending.fixes) {
    for (const Edit& edit : fix.edits) editors.emplace(edit.node, &fix);
  }
  bool has_withheld = false;
  for (const BuiltContainer& container : containers) {
    std::map<const Rule*, Fixes> by_rule;
    for (const Node* word : container.words) {
      const auto [first, last] = editors.equal_range(word);
      for (auto editor = first; editor != last; ++editor)
        by_rule[editor->second->rule].push_back(editor->second);
    }
    for (const auto& [rule, fixes] : by_rule) {
      if (std::ranges::none_of(fixes, EntryChanges::reshapes)) continue;
      const auto blocked = std::ranges::find_if(fixes, &Fix::is_withheld);
      if (blocked == fixes.end()) {
        groups.push_back(fixes);
      } else if (!std::ranges::all_of(fixes, &Fix::is_withheld)) {
        pending.withhold(fixes, (*blocked)->blocker);
        has_withheld = true;
      }
    }
  }
  return has_withheld ? std::nullopt : std::optional(groups);
}

bool withhold_with_other_layers(PendingResults& pending) {
  ByPlace<Diagnostic> reported;
  for (const Diagnostic& diagnostic : pending.diagnostics) {
    if (diagnostic.level == Level::Manual) reported.add(diagnostic.where, diagnostic);
  }
  if (reported.empty()) return false;
  const ByPlace<Fix*> fixes = pending.fixes_that_need_their_layers();
  bool has_withheld = false;

  for (const Application& last : pending.index->builds().applications()) {
    if (last.is_last) has_withheld |= withhold_in_build(parts_of(last), reported, fixes, pending);
  }
  return has_withheld;
}

}  // namespace migrate
