#include "transforms/engine/patches/layers.hpp"

#include <algorithm>
#include <map>

namespace migrate {
namespace {

/// Things by where they start.
template <typename Thing>
class ByPlace {
 public:
  void add(Location where, Thing thing) {
    things_.emplace(std::pair{where.source, where.span.begin}, thing);
  }
  bool empty() const { return things_.empty(); }

  std::vector<Thing> within(const Node& document) const {
    const Location where = locate_value(document);
    std::vector<Thing> found;
    const auto end = things_.lower_bound({where.source, where.span.end});
    for (auto each = things_.lower_bound({where.source, where.span.begin}); each != end; ++each)
      found.push_back(each->second);
    return found;
  }

 private:
  std::multimap<std::pair<const Source*, std::uint32_t>, Thing> things_;
};

/// What only deletes, or writes out a default, means the same whatever the other layers do.
bool is_right_alone(const Fix& fix) {
  return fix.rule == nullptr || fix.rule->timing == Timing::Default ||
         std::ranges::all_of(fix.edits,
                             [](const Edit& edit) { return edit.op == Edit::Op::Remove; });
}

/// The patches up to `last`, and the object.
std::vector<const Node*> layers_of(const Application& last) {
  std::vector<const Node*> layers;
  for (const Application* step = &last; step != nullptr; step = step->before) {
    if (step->patch->is_json() || step->patch->is_merge()) layers.push_back(step->patch->body);
  }
  if (last.object != nullptr) layers.push_back(last.object->node);
  return layers;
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
  const auto withhold_in = [&](const Node& layer, const Diagnostic& cause) {
    for (Fix* fix : fixes.within(layer)) {
      if (fix->rule != cause.rule || fix->is_withheld) continue;
      pending.withhold(
          {fix}, "it has to change together with what is reported at " + place_text(cause.where));
      has_withheld = true;
    }
  };
  for (const Application& last : pending.index->builds().applications()) {
    const std::vector<const Node*> layers =
        last.is_last ? layers_of(last) : std::vector<const Node*>();
    for (const Node* layer : layers) {
      for (const Diagnostic& cause : reported.within(*layer)) {
        for (const Node* other : layers) {
          if (other != layer) withhold_in(*other, cause);
        }
      }
    }
  }
  return has_withheld;
}

}  // namespace migrate
