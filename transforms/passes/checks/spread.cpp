#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "transforms/passes/checks/checks.hpp"
#include "transforms/passes/checks/object_kinds.hpp"

namespace migrate {
namespace {

constexpr std::string_view kByCluster = "cluster";

/// A constraint that names neither a field nor a label spreads by cluster.
std::string_view spread_field(const Node& constraint) {
  const std::string_view field = constraint["spreadByField"].text();
  return field.empty() && constraint["spreadByLabel"].text().empty() ? kByCluster : field;
}

void check_constraints(const Rule& rule, bool wants_cluster, const Node& constraints,
                       DiagnosticSink& report) {
  std::set<std::string_view> fields;
  const Node* first = nullptr;
  for (const Node& constraint : constraints) {
    const std::string_view field = spread_field(constraint);
    if (field.empty()) continue;
    const Node& place = constraint["spreadByField"] ? constraint["spreadByField"] : constraint;
    if (first == nullptr) first = &place;
    if (!fields.insert(field).second && !wants_cluster && !is_templated(field)) {
      report.manual(rule, locate(place), fmt::format("a second constraint spreads by {}", field));
    }
  }
  if (wants_cluster && first != nullptr && !fields.contains(kByCluster) &&
      std::ranges::none_of(fields, is_templated)) {
    report.manual(rule, locate(*first), "these constraints spread by a field, but none by cluster");
  }
}

}  // namespace

Check check_spread(const Rule& rule, const Selection& /*selection*/) {
  const Params with(*rule.with, {"group", "kinds", "check"});
  const ObjectKinds policies(with);
  const bool wants_cluster = with.choice("check", {"includes-cluster", "fields-differ"}) == 0;
  return {policies.terms(), [=, &rule](const Index& index, DiagnosticSink& report) {
            for (const Object* policy : policies.in(index)) {
              const Node& constraints = policy->node->at("spec.placement.spreadConstraints");
              if (constraints.is_list() && !constraints.template_filled)
                check_constraints(rule, wants_cluster, constraints, report);
            }
          }};
}

}  // namespace migrate
