#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <tuple>

#include "transforms/passes/checks/checks.hpp"
#include "transforms/passes/checks/object_kinds.hpp"

namespace migrate {
namespace {

/// 0 for a selector of a whole kind, 1 by labels, 2 by name.
std::size_t specificity(const Node& selector) {
  if (!selector["name"].text().empty()) return 2;
  return selector["labelSelector"].is_map() ? 1 : 0;
}

/// The policy's kind and namespace, and the kind that it selects or "" for all.
using Overlap = std::tuple<std::string_view, std::string_view, std::string_view>;
/// For each of the two lesser specificities, the last name among the policies.
using LastNames = std::map<Overlap, std::array<std::string_view, 2>>;

LastNames last_names(const std::vector<const Object*>& policies) {
  LastNames last;
  for (const Object* policy : policies) {
    const auto add = [&](std::string_view kind, std::size_t level) {
      std::string_view& name = last[{policy->kind, policy->name_space, kind}].at(level);
      name = std::max(name, policy->name);
    };
    const Node& selectors = policy->node->at("spec.resourceSelectors");
    if (selectors.size() == 0) add("", 0);
    for (const Node& selector : selectors) {
      if (specificity(selector) < 2) add(selector["kind"].text(), specificity(selector));
    }
  }
  return last;
}

void report_order(const Rule& rule, std::vector<const Object*> policies, const Index& index,
                  DiagnosticSink& report) {
  std::erase_if(policies,
                [&](const Object* policy) { return index.builds().is_merge_patch(*policy->node); });
  LastNames last = last_names(policies);
  for (const Object* policy : policies) {
    for (const Node& selector : policy->node->at("spec.resourceSelectors")) {
      std::string_view rival;
      for (std::size_t level = 0; level < specificity(selector); ++level) {
        rival =
            std::max({rival, last[{policy->kind, policy->name_space, ""}].at(level),
                      last[{policy->kind, policy->name_space, selector["kind"].text()}].at(level)});
      }
      if (rival <= policy->name) continue;
      report.manual(
          rule, locate(selector),
          fmt::format("this policy was applied before {}, and will be applied after it", rival));
      break;
    }
  }
}

}  // namespace

Check check_override_order(const Rule& rule, const Selection& /*selection*/) {
  const ObjectKinds policies(Params(*rule.with, {"group", "kinds"}));
  return {policies.terms(), [=, &rule](const Index& index, DiagnosticSink& report) {
            report_order(rule, policies.in(index), index, report);
          }};
}

}  // namespace migrate
