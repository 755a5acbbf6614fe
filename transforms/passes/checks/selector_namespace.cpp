// Shape `selector-namespace`: a resource selector for a namespace other than its policy's.
#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "transforms/core/limits.hpp"
#include "transforms/core/path.hpp"
#include "transforms/passes/checks/object_check.hpp"

namespace migrate {
namespace {

using Namespaces = std::set<std::string_view>;

/// The namespaces in which the objects of a file end up, as kustomize and `kubectl -n` decide.
class Placements {
 public:
  explicit Placements(const Index& index) {
    for (const IndexedFile* file : index.files()) {
      if (has(kKustomizationNames, base_name(file->path()))) add_kustomization(*file);
      for (const Invocation& invocation : file->invocations) add_command(*file, invocation);
    }
  }

  Namespaces of(const Object& object) {
    const Region& region = *object.node->region;
    Namespaces found;
    const auto [first, last] = given_.equal_range(source_of(region));
    for (auto given = first; object.name_space.empty() && given != last; ++given)
      found.insert(given->second);
    for (const std::string_view imposed : imposed_on(region.source->path(), 0)) {
      found.insert(imposed.empty() ? object.name_space : imposed);
    }
    return found;
  }

 private:
  /// A file's path, or for a heredoc the path and the line's offset.
  static std::string source_of(const Region& region) {
    if (region.host == nullptr) return region.source->path();
    const std::size_t body = locate_value(*region.host).span.begin;
    return fmt::format("{}:{}", region.source->path(), line_start(region.source->text(), body));
  }

  void add_kustomization(const IndexedFile& file) {
    for (const std::string_view key : {"resources", "bases"}) {
      for (const Node& entry : file.region().root()[key]) {
        includers_.emplace(resolve_path(folder_of(file.path()), entry.text()), &file);
      }
    }
  }

  void add_command(const IndexedFile& file, const Invocation& command) {
    if (!one_of(command.program, {"kubectl", "karmadactl", "kubectl-karmada"})) return;
    std::vector<Setting> names = find_flags(command.arguments, "n");
    std::ranges::move(find_flags(command.arguments, "namespace"), std::back_inserter(names));
    if (names.empty()) return;
    for (const std::string_view flag : {"f", "filename"}) {
      for (const Setting& source : find_flags(command.arguments, flag)) {
        const std::size_t below =
            next_line(file.source.text(), locate(*command.arguments.back()).span.end);
        given_.emplace(source.value() == "-" ? fmt::format("{}:{}", file.path(), below)
                                             : resolve_path(folder_of(file.path()), source.value()),
                       names.back().value());
      }
    }
  }

  /// For each build that holds the file or folder, its outermost `namespace`, or "".
  const Namespaces& imposed_on(std::string_view path, std::size_t depth) {
    const auto [known, is_new] = imposed_.try_emplace(std::string(path));
    if (!is_new || depth > limits::kNesting) return known->second;
    Namespaces found;
    const auto [first, last] = includers_.equal_range(path);
    if (first == last) found.insert("");
    for (auto includer = first; includer != last; ++includer) {
      const IndexedFile& file = *includer->second;
      for (const std::string_view outer : imposed_on(folder_of(file.path()), depth + 1)) {
        found.insert(outer.empty() ? file.region().root()["namespace"].text() : outer);
      }
    }
    return known->second = std::move(found);
  }

  std::multimap<std::string, const IndexedFile*, std::less<>> includers_;
  std::multimap<std::string, std::string_view> given_;
  std::map<std::string, Namespaces> imposed_;
};

struct SelectorNamespaceCheck : ObjectCheck {
  explicit SelectorNamespaceCheck(const Rule& of_rule)
      : ObjectCheck(of_rule, Params(*of_rule.with, {"group", "kinds"})) {}

  static std::vector<const Node*> selected_namespaces(const Object& policy) {
    std::vector<const Node*> named;
    for (const Node& selector : policy.node->at("spec.resourceSelectors")) {
      const Node& name = selector["namespace"];
      if (name.is_literal() && !name.is_null() && !name.text().empty()) named.push_back(&name);
    }
    return named;
  }

  /// A script that applies a policy may give it its namespace.
  void load_dependencies(Index& index) const {
    std::set<std::string> names;
    for (const Object* policy : objects_in(index)) {
      if (!policy->name_space.empty() || selected_namespaces(*policy).empty()) continue;
      names.emplace(base_name(policy->node->region->source->path()));
    }
    if (!names.empty()) index.load_containing({names.begin(), names.end()});
  }

  void run(const Index& index, DiagnosticSink& report) const {
    std::optional<Placements> placements;
    for (const Object* policy : objects_in(index)) {
      for (const Node* selected : selected_namespaces(*policy)) {
        if (!placements) placements.emplace(index);
        const Namespaces homes = placements->of(*policy);
        const auto other = std::ranges::find_if(homes, [&](std::string_view home) {
          return !home.empty() && !is_templated(home) && home != selected->text();
        });
        if (other == homes.end()) continue;
        report.manual(*rule, locate(*selected),
                      fmt::format("this selector is for the namespace {}, but its policy is in {}",
                                  selected->text(), *other));
      }
    }
  }
};

}  // namespace

Shape selector_namespace_shape() {
  return {"selector-namespace", make_pass<ObjectCheckPass<SelectorNamespaceCheck>>};
}

}  // namespace migrate
