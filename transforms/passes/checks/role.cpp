#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <string>

#include "transforms/core/text.hpp"
#include "transforms/passes/checks/checks.hpp"
#include "transforms/views/index.hpp"

namespace migrate {
namespace {

struct Permission {
  std::string_view group;
  std::string_view resource;
  std::vector<std::string_view> verbs;

  explicit Permission(const Params& with)
      : group(with.text_or("group", "")),
        resource(with.text("resource")),
        verbs(with.texts("verbs")) {}
};

bool lists(const Node& list, std::string_view item, bool takes_wildcard) {
  return std::ranges::any_of(list, [&](const Node& entry) {
    return entry.text() == item || (takes_wildcard && entry.text() == "*");
  });
}

bool grants(const Node& policy_rule, const Permission& permission, std::string_view verb,
            bool takes_wildcard) {
  return lists(policy_rule["apiGroups"], permission.group, true) &&
         lists(policy_rule["resources"], permission.resource, takes_wildcard) &&
         lists(policy_rule["verbs"], verb, true);
}

struct RoleCheck {
  const Rule* rule;
  /// A word in the names of the component's roles.
  std::string_view owner;
  /// Permissions that, together, only the component's role spells out.
  std::vector<Permission> marks;
  std::vector<Permission> needs;

  RoleCheck(const Rule& of_rule, const Selection& selection) : rule(&of_rule) {
    const Params with(*rule->with, {"owner", "marks", "needs"});
    owner = with.text("owner");
    for (const Node& entry : with.required("marks"))
      marks.emplace_back(Params(entry, {"group", "resource", "verbs"}));
    if (marks.empty()) throw CatalogError(with["marks"], "expected at least one permission");
    for (const Node& entry : with.required("needs")) {
      const Params need(entry, {"group", "resource", "verbs", "since"});
      const Version since = need.version("since");
      if (selection.from(rule->product) < since && since <= selection.to(rule->product))
        needs.emplace_back(need);
    }
  }

  bool is_own(const Node& rules) const {
    return std::ranges::all_of(marks, [&](const Permission& mark) {
      return std::ranges::any_of(rules, [&](const Node& policy_rule) {
        return std::ranges::any_of(
            mark.verbs, [&](auto verb) { return grants(policy_rule, mark, verb, false); });
      });
    });
  }

  /// What no policy rule below `sources` grants, as "get, list on pods".
  std::vector<std::string> missing_from(const std::vector<const Node*>& sources) const {
    std::vector<std::string> missing;
    for (const Permission& need : needs) {
      std::vector<std::string_view> verbs = need.verbs;
      for (const Node* source : sources) {
        walk(*source, [&](const Node& node) {
          std::erase_if(verbs, [&](auto verb) { return grants(node, need, verb, true); });
        });
      }
      if (verbs.empty()) continue;
      missing.push_back(fmt::format("{} on {} (API group \"{}\")", fmt::join(verbs, ", "),
                                    need.resource, need.group));
    }
    return missing;
  }

  void run(const Index& index, DiagnosticSink& report) const {
    std::vector<const Object*> roles;
    // A second role of the component, or a patch, may grant the rest.
    std::vector<const Node*> additions;
    for (const IndexedFile* file : index.files()) {
      for (const Object& object : file->objects) {
        if (!object.is("rbac.authorization.k8s.io", object.kind) || !file->skip_reason.empty())
          continue;
        const Node& rules = (*object.node)["rules"];
        if (is_own(rules) && !rules.template_filled) {
          roles.push_back(&object);
        } else if (contains(object.name, owner) && !lists(rules.item(0)["resources"], "*", false)) {
          additions.push_back(&rules);
        }
      }
    }
    for (const Object* role : roles) {
      const Node& rules = (*role->node)["rules"];
      std::vector<const Node*> sources = additions;
      sources.push_back(&rules);
      for (const Patch& patch : index.builds().patches()) {
        if (patch.is_json() && has(patch.targets, role)) sources.push_back(patch.body);
      }
      if (const std::vector<std::string> missing = missing_from(sources); !missing.empty()) {
        report.manual(
            *rule, locate(rules),
            fmt::format("the role {} must also grant {}", role->name, fmt::join(missing, "; ")));
      }
    }
  }
};

}  // namespace

Check check_role(const Rule& rule, const Selection& selection) {
  const RoleCheck check(rule, selection);
  SearchTerms terms{{std::string(check.owner), std::string(check.marks.front().group)}};
  return {terms, [check](const Index& index, DiagnosticSink& report) { check.run(index, report); }};
}

}  // namespace migrate
