#include "transforms/passes/fields/assignments.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <span>
#include <string>

#include "transforms/core/text.hpp"
#include "transforms/model/field_path.hpp"
#include "transforms/syntax/parse.hpp"

namespace migrate {
namespace {

struct Leaf {
  const Setting* setting;
  FieldPath path;
  /// Where it stands in the text of the tree.
  Span span;
  const Node* node = nullptr;
};

std::string json_string(std::string_view text) { return '"' + escape(text, Quoting::Double) + '"'; }

std::string json_of(const Node& node) {
  if (node.is_scalar()) {
    const bool is_bare =
        node.resolved().style == Style::Plain && one_of(node.text(), {"true", "false", "null"});
    return is_bare ? std::string(node.text()) : json_string(node.text());
  }
  std::string json;
  for (const Node& child : node) {
    json.append(json.empty() ? "" : ",")
        .append(node.is_map() ? json_string(child.key()) + ':' : "")
        .append(json_of(child));
  }
  return node.is_map() ? '{' + json + '}' : '[' + json + ']';
}

/// Writes the leaves, which are sorted and share their first `depth` keys, as JSON.
void write_tree(std::span<Leaf> leaves, std::size_t depth, std::string& json) {
  if (leaves.back().path.keys.size() == depth) {
    json += json_string(leaves.back().setting->value());
    return;
  }
  json += '{';
  for (auto first = leaves.begin(); first != leaves.end();) {
    const std::string& key = first->path.keys[depth];
    const auto end = std::find_if(first, leaves.end(),
                                  [&](const Leaf& leaf) { return leaf.path.keys[depth] != key; });
    const std::size_t begin = json.size();
    json += json_string(key) + ':';
    write_tree({first, end}, depth + 1, json);
    if (first->path.keys.size() == depth + 1) first->span = {begin, json.size()};
    if (end != leaves.end()) json += ',';
    first = end;
  }
  json += '}';
}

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

void report_on_operation(const Operation& operation, const RunSteps& run_steps,
                         DiagnosticSink& report) {
  if (operation.value == nullptr || operation.verb == Operation::Verb::Test) return;
  std::vector<std::string> keys = FieldPath::parse(operation.path->text()).keys;
  std::ranges::reverse(keys);
  std::string json = json_of(*operation.value);
  for (const std::string& key : keys) {
    json = picks_items(key) ? fmt::format("[{}]", json)
                            : fmt::format("{{{}:{}}}", json_string(key), json);
  }
  Source tree(File{"object.json", json});
  if (report_unedited(parse_as(tree, Language::Json).root(), run_steps,
                      locate_value(*operation.path), report))
    report.understood(locate_entry(*operation.node));
}

bool report_unedited(const Node& root, const RunSteps& run_steps, Location where,
                     DiagnosticSink& report) {
  Draft draft;
  DiagnosticSink found;
  run_steps(root, draft, found);
  for (const Fix& fix : found.fixes) {
    report.manual(
        *fix.rule, where,
        fmt::format("{}; edit this patch by hand", fix.diagnostics.front().message.view()));
  }
  for (const Diagnostic& diagnostic : found.diagnostics)
    report.diagnostics.push_back({diagnostic.rule, diagnostic.level, where, diagnostic.message});
  return !found.fixes.empty() || !found.diagnostics.empty();
}

bool run_on_assignments(const Values& values, const RunSteps& run_steps, DiagnosticSink& report) {
  std::vector<Leaf> leaves = leaves_of(values);
  if (leaves.empty()) return false;
  std::string json;
  write_tree(leaves, 0, json);
  Source tree(File{"values.json", json});
  const Node& root = parse_as(tree, Language::Json).root();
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
        leaves, [&](const Leaf& one) { return one.span.end > diagnostic.where.span.begin; });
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
