#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <map>
#include <optional>
#include <set>

#include "transforms/core/path.hpp"
#include "transforms/passes/checks/checks.hpp"
#include "transforms/passes/checks/object_kinds.hpp"

namespace migrate {
namespace {

/// What `kubectl -n NAMESPACE -f SOURCE` applies: a file's path, or a heredoc's path and offset.
using GivenNamespaces = std::multimap<std::string, std::string_view>;

/// A file's path, or for a heredoc the path and the line's offset.
std::string source_of(const Region& region) {
  if (region.host == nullptr) return region.source->path();
  const std::size_t body = locate_value(*region.host).span.begin;
  return fmt::format("{}:{}", region.source->path(), line_start(region.source->text(), body));
}

void add_command(const IndexedFile& file, const Invocation& command, GivenNamespaces& given) {
  if (!one_of(command.program, {"kubectl", "karmadactl", "kubectl-karmada"})) return;
  std::vector<Setting> names = find_flags(command.arguments, "n");
  std::ranges::move(find_flags(command.arguments, "namespace"), std::back_inserter(names));
  if (names.empty()) return;
  for (const std::string_view flag : {"f", "filename"}) {
    for (const Setting& source : find_flags(command.arguments, flag)) {
      const std::size_t below =
          next_line(file.source.text(), locate(*command.arguments.back()).span.end);
      given.emplace(source.value() == "-" ? fmt::format("{}:{}", file.path(), below)
                                          : resolve_path(folder_of(file.path()), source.value()),
                    names.back().value());
    }
  }
}

GivenNamespaces given_namespaces(const Index& index) {
  GivenNamespaces given;
  for (const IndexedFile* file : index.files()) {
    for (const Invocation& command : file->invocations) add_command(*file, command, given);
  }
  return given;
}

/// The namespaces in which a policy ends up, as kustomize and `kubectl -n` decide.
std::set<std::string_view> namespaces_of(const Object& policy, const Index& index,
                                         const GivenNamespaces& given) {
  std::set<std::string_view> found;
  const auto [first, last] = given.equal_range(source_of(*policy.node->region));
  for (auto command = first; policy.name_space.empty() && command != last; ++command)
    found.insert(command->second);
  for (const Identity& built : index.builds().identities_of(policy))
    found.insert(built.namespaces.back());
  return found;
}

std::vector<const Node*> selected_namespaces(const Object& policy) {
  std::vector<const Node*> named;
  for (const Node& selector : policy.node->at("spec.resourceSelectors")) {
    const Node& name = selector["namespace"];
    if (name.is_literal() && !name.is_null() && !name.text().empty()) named.push_back(&name);
  }
  return named;
}

/// A script that applies a policy may give it its namespace.
void load_scripts(const ObjectKinds& policies, Index& index) {
  std::set<std::string> names;
  for (const Object* policy : policies.in(index)) {
    if (!policy->name_space.empty() || selected_namespaces(*policy).empty()) continue;
    names.emplace(base_name(policy->node->region->source->path()));
  }
  if (!names.empty()) index.load_containing({names.begin(), names.end()});
}

}  // namespace

Check check_selector_namespace(const Rule& rule, const Selection& /*selection*/) {
  const ObjectKinds policies(Params(*rule.with, {"group", "kinds"}));
  const auto run = [=, &rule](const Index& index, DiagnosticSink& report) {
    std::optional<GivenNamespaces> given;
    for (const Object* policy : policies.in(index)) {
      for (const Node* selected : selected_namespaces(*policy)) {
        if (!given) given = given_namespaces(index);
        const std::set<std::string_view> homes = namespaces_of(*policy, index, *given);
        const auto other = std::ranges::find_if(homes, [&](std::string_view home) {
          return !home.empty() && !is_templated(home) && home != selected->text();
        });
        if (other == homes.end()) continue;
        report.manual(rule, locate(*selected),
                      fmt::format("this selector is for the namespace {}, but its policy is in {}",
                                  selected->text(), *other));
      }
    }
  };
  return {policies.terms(), run, [=](Index& index) { load_scripts(policies, index); }};
}

}  // namespace migrate
