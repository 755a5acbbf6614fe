// Shape `spread`: what a policy's spread constraints must satisfy as a group.
#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "transforms/passes/checks/object_check.hpp"

namespace migrate {
namespace {

constexpr std::string_view kByCluster = "cluster";

/// A constraint that names neither a field nor a label spreads by cluster.
std::string_view spread_field(const Node& constraint) {
  const std::string_view field = constraint["spreadByField"].text();
  return field.empty() && constraint["spreadByLabel"].text().empty() ? kByCluster : field;
}

struct SpreadCheck : ObjectCheck {
  bool wants_cluster;

  explicit SpreadCheck(const Rule& of_rule)
      : SpreadCheck(of_rule, Params(*of_rule.with, {"group", "kinds", "check"})) {}
  SpreadCheck(const Rule& of_rule, const Params& with)
      : ObjectCheck(of_rule, with),
        wants_cluster(with.choice("check", {"includes-cluster", "fields-differ"}) == 0) {}

  void check(const Node& constraints, DiagnosticSink& report) const {
    std::set<std::string_view> fields;
    const Node* first = nullptr;
    for (const Node& constraint : constraints) {
      const std::string_view field = spread_field(constraint);
      if (field.empty()) continue;
      const Node& place = constraint["spreadByField"] ? constraint["spreadByField"] : constraint;
      if (first == nullptr) first = &place;
      if (!fields.insert(field).second && !wants_cluster && !is_templated(field)) {
        report.manual(*rule, locate(place),
                      fmt::format("a second constraint spreads by {}", field));
      }
    }
    if (wants_cluster && first != nullptr && !fields.contains(kByCluster) &&
        std::ranges::none_of(fields, is_templated)) {
      report.manual(*rule, locate(*first),
                    "these constraints spread by a field, but none by cluster");
    }
  }

  void run(const Index& index, DiagnosticSink& report) const {
    for (const Object* policy : objects_in(index)) {
      const Node& constraints = policy->node->at("spec.placement.spreadConstraints");
      if (constraints.is_list() && !constraints.template_filled) check(constraints, report);
    }
  }
};

}  // namespace

Shape spread_shape() { return {"spread", make_pass<ObjectCheckPass<SpreadCheck>>}; }

}  // namespace migrate
