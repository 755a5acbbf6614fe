#include "transforms/passes/templates/chart_fixes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "transforms/passes/templates/processed_text.hpp"

namespace migrate {
namespace {

/// The named templates that some node includes, by their bodies.
class Callers {
 public:
  explicit Callers(const Charts& charts) {
    for (const Chart& chart : charts.all()) {
      for (const auto& entry : chart.named_templates) {
        if (!entry.second.holders.empty()) by_body_[entry.second.body] = &entry;
      }
    }
  }

  bool is_included(const Node& root) const { return by_body_.contains(&root); }
  std::string_view name_of(const Node& body) const { return by_body_.at(&body)->first; }

  /// In how many ways the chart renders this tree. A use that cannot be followed counts as one.
  std::size_t routes_to(const Node& root) {
    const auto entry = by_body_.find(&root);
    if (entry == by_body_.end()) return 1;
    if (const auto known = routes_.find(&root); known != routes_.end()) return known->second;
    const NamedTemplate& named = entry->second->second;
    std::size_t routes = named.uses - std::min(named.uses, named.holders.size());
    for (const Node* holder : named.holders) routes += routes_to(holder->root());
    return routes_[&root] = routes;
  }

 private:
  std::map<const Node*, const std::pair<const std::string_view, NamedTemplate>*> by_body_;
  std::map<const Node*, std::size_t> routes_;
};

/// Returns the keys that the fixes rename or remove in named templates, with their stages.
std::set<std::pair<const Node*, int>> link_callers(const Charts& charts, std::list<Fix>& fixes) {
  Callers callers(charts);
  using Identity = std::tuple<const Node*, Edit::Op, const Node*, Span, std::string_view>;
  std::map<Identity, std::vector<Fix*>> requests;
  std::set<std::pair<const Node*, int>> dissolved;
  for (Fix& fix : fixes) {
    if (fix.edits.empty() || fix.edits.front().node->region->chart == nullptr) continue;
    // The first edit raises the object's version. Those in other trees came through an `include`.
    const Node& own = fix.edits.front().node->root();
    for (const Edit& edit : fix.edits) {
      if (&edit.node->root() == &own || !callers.is_included(edit.node->root())) continue;
      requests[{edit.node, edit.op, edit.parent, edit.span, edit.text}].push_back(&fix);
      if (edit.op != Edit::Op::Set) dissolved.emplace(edit.node, edit.stage);
    }
  }
  for (const auto& [identity, askers] : requests) {
    const Node& body = std::get<0>(identity)->root();
    for (Fix* fix : askers) {
      if (fix != askers.front()) fix->link(*askers.front());
      if (askers.size() >= callers.routes_to(body)) continue;
      fix->blocker = fmt::format(
          "the named template \"{}\" has to change with it, and has another use that would break; "
          "give this object a template of its own, or {}",
          callers.name_of(body), post_renderer_advice(*fix->rule));
    }
  }
  return dissolved;
}

}  // namespace

void settle_chart_fixes(const Charts& charts, std::list<Fix>& fixes) {
  if (charts.all().empty()) return;
  const std::set<std::pair<const Node*, int>> dissolved = link_callers(charts, fixes);
  const ProcessedText hashed(charts, ProcessedText::Use::Hashed);
  const ProcessedText merged(charts, ProcessedText::Use::Merged);
  for (Fix& fix : fixes) {
    if (fix.edits.empty()) continue;
    const Edit& version = fix.edits.front();
    const Location where = locate_value(*version.node);
    if (dissolved.contains({version.node, version.stage})) {
      // This is a reference in a named template, whose callers take its version away.
      fix.edits.clear();
      fix.diagnostics.clear();
    } else if (merged.covers(where)) {
      fix.blocker = fmt::format(
          "the chart reads this text with fromYaml, and what it merges in keeps the old fields; "
          "convert this template and those values together by hand, or {}",
          post_renderer_advice(*fix.rule));
    } else if (hashed.covers(where) && fix.risk.empty()) {
      fix.risk =
          "the chart names something after a hash of this text, and renaming a template replaces "
          "its machines";
    }
  }
}

std::string post_renderer_advice(const Rule& rule) {
  const std::string_view target = rule.with == nullptr ? "" : (*rule.with)["to"].text();
  return fmt::format(
      "convert what the chart renders with helm --post-renderer karmada-migrate{}",
      target.empty() ? "" : fmt::format(" --post-renderer-args=--to={}={}", rule.product, target));
}

}  // namespace migrate
