#include "transforms/passes/fields/assignments.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <span>
#include <string>

#include "transforms/core/text.hpp"
#include "transforms/model/field_path.hpp"
#include "transforms/passes/fields/field_finder.hpp"

namespace migrate {
namespace {

struct Leaf {
  const Setting* setting;
  FieldPath path;

  const Node* node = nullptr;
};

/// The leaf's path after the steps. It has no keys if the leaf is gone, and is empty if it is in a
/// list.
std::optional<FieldPath> path_after(const Leaf& leaf, const Draft& draft) {
  FieldPath path;
  for (const Node* node = leaf.node; draft.parent(*node) != nullptr; node = draft.parent(*node)) {
    if (draft.state(*node) != nullptr && draft.state(*node)->removed) return FieldPath{};
    if (draft.kind(*draft.parent(*node)) == Kind::List) return std::nullopt;
    path.keys.emplace(path.keys.begin(), draft.key(*node));
  }
  return path;
}

/// Makes in the assignments the edits that `draft` holds for their tree.
bool write_back(const std::vector<Leaf>& leaves, const Values& values, const Draft& draft,
                Edits& edits) {
  for (const auto& [node, state] : draft.states()) {
    if (node->inserted && node->kind == Kind::Scalar) return false;
  }
  for (const Leaf& leaf : leaves) {
    std::optional<FieldPath> path = path_after(leaf, draft);
    if (!path) return false;
    if (path->keys.empty()) {
      leaf.setting->remove(edits);
      continue;
    }
    if (draft.text(*leaf.node) != leaf.node->text())
      leaf.setting->set_value(edits, draft.text(*leaf.node));
    if (path->keys == leaf.path.keys) continue;
    path->keys.insert(path->keys.begin(), values.prefix.begin(), values.prefix.end());
    leaf.setting->rename(edits, path->text());
  }
  return true;
}

/// Empty unless each assignment gives a scalar to a path of its own, with no list on the way.
std::vector<Leaf> leaves_of(const Values& values) {
  std::vector<Leaf> leaves;
  for (const Setting& setting : values.assignments) {
    const bool is_scalar = setting.value_node != nullptr && setting.value_node->is_scalar() &&
                           !setting.value().starts_with('{') && !setting.value().starts_with('[');
    FieldPath path = FieldPath::dotted(setting.name());
    if (!is_scalar || contains(setting.name(), "[") || setting.name().starts_with('/') ||
        path.keys.size() <= values.prefix.size())
      return {};
    path.keys.erase(path.keys.begin(), path.keys.begin() + std::ssize(values.prefix));
    leaves.push_back({&setting, std::move(path)});
  }
  std::ranges::sort(leaves, {}, [](const Leaf& leaf) { return leaf.path.keys; });
  const auto holds = [](const Leaf& outer, const Leaf& inner) {
    return std::ranges::mismatch(outer.path.keys, inner.path.keys).in1 == outer.path.keys.end();
  };
  return std::ranges::adjacent_find(leaves, holds) == leaves.end() ? leaves : std::vector<Leaf>{};
}

}  // namespace

void report_on_assignment(const Setting& assignment, std::size_t skipped_keys,
                          const RunSteps& run_steps, DiagnosticSink& report) {
  const std::vector<std::string> keys = assigned_path(assignment).keys;
  const Node* value = assignment.value_node;
  if (value == nullptr || (*assignment.entries.front())["op"].text() == "test") return;
  Json data = assignment.value_offset == 0 ? to_json(*value, Draft()) : Json(assignment.value());
  if (keys.size() < skipped_keys) return;
  const ScratchTree tree(nested_in(std::span(keys).subspan(skipped_keys), data));
  if (report_unedited(tree.root(), run_steps, locate_value(*assignment.name_node), report))
    report.understood(assignment.extent());
}

bool report_unedited(const Node& root, const RunSteps& run_steps, Location where,
                     DiagnosticSink& report) {
  Draft draft;
  DiagnosticSink found;
  run_steps(root, draft, found);
  for (const Fix& fix : found.fixes) {
    report.manual(
        *fix.rule, where,
        fmt::format("{}; make this edit by hand", fix.diagnostics.front().message.view()));
  }
  for (const Diagnostic& diagnostic : found.diagnostics)
    report.diagnostics.push_back({diagnostic.rule, diagnostic.level, where, diagnostic.message});
  return !found.fixes.empty() || !found.diagnostics.empty();
}

bool run_on_assignments(const Values& values, const RunSteps& run_steps, DiagnosticSink& report) {
  std::vector<Leaf> leaves = leaves_of(values);
  if (leaves.empty()) return false;
  Json data;
  for (const Leaf& leaf : leaves) {
    Json* place = &data;
    for (const std::string& key : leaf.path.keys) place = &(*place)[key];
    *place = leaf.setting->value();
  }
  const ScratchTree tree(data);
  const Node& root = tree.root();
  for (Leaf& leaf : leaves) {
    leaf.node = &root;
    for (const std::string& key : leaf.path.keys) leaf.node = &(*leaf.node)[key];
    if (!*leaf.node) return false;
  }

  Draft draft;
  DiagnosticSink found;
  run_steps(root, draft, found);
  // A diagnostic points at the first assignment at or below its place in the tree.
  const auto relocate = [&](Diagnostic& diagnostic) {
    const auto leaf = std::ranges::find_if(
        leaves, [&](const Leaf& one) { return one.node->span.end > diagnostic.where.span.begin; });
    diagnostic.where = (leaf == leaves.end() ? leaves.back() : *leaf).setting->where();
  };
  std::ranges::for_each(found.diagnostics, relocate);
  for (Fix& fix : found.fixes) {
    std::ranges::for_each(fix.diagnostics, relocate);
    fix.edits.clear();
    if (!write_back(leaves, values, draft, fix.edits)) return false;
  }
  report.append(found);
  return true;
}

}  // namespace migrate
