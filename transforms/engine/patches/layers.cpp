#include "transforms/engine/patches/layers.hpp"

#include <algorithm>

#include "transforms/model/by_place.hpp"

namespace migrate {
namespace {

/// What only deletes, or writes out a default, means the same whatever the other layers do.
bool is_right_alone(const Fix& fix) {
  return fix.rule == nullptr || fix.rule->timing == Timing::Default ||
         std::ranges::all_of(fix.edits,
                             [](const Edit& edit) { return edit.op == Edit::Op::Remove; });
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
      pending.withhold({fix}, "it has to change together with what is reported at " +
                                  place_text(cause->second.where));
      has_withheld = true;
    }
  }
  return has_withheld;
}

}  // namespace

bool withhold_with_other_layers(PendingResults& pending) {
  ByPlace<Diagnostic> reported;
  for (const Diagnostic& diagnostic : pending.diagnostics) {
    if (diagnostic.level == Level::Manual) reported.add(diagnostic.where, diagnostic);
  }
  if (reported.empty()) return false;
  ByPlace<Fix*> fixes;
  for (Fix& fix : pending.fixes) {
    if (fix.is_withheld || is_right_alone(fix)) continue;
    for (const Diagnostic& diagnostic : fix.diagnostics) fixes.add(diagnostic.where, &fix);
  }
  bool has_withheld = false;

  for (const Application& last : pending.index->builds().applications()) {
    if (last.is_last) has_withheld |= withhold_in_build(last.layers(), reported, fixes, pending);
  }
  return has_withheld;
}

}  // namespace migrate
