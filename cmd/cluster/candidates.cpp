#include "cmd/cluster/candidates.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "cmd/output/json.hpp"
#include "transforms/core/text.hpp"
#include "transforms/syntax/parse.hpp"
#include "transforms/views/index.hpp"

namespace migrate::cli {
namespace {

std::string quoted_for_yaml(std::string_view text) {
  return Json(text).dump(-1, ' ', false, Json::error_handler_t::replace);
}

/// Flow YAML without aliases. A plain scalar stays plain, so that kubectl gives it the same type.
void write_flow(const Node& node, std::string& out) {
  if (node.is_scalar()) {
    const std::string_view text = node.text();
    const auto is_simple = [](char c) {
      return is_identifier(c) || has(std::string_view(".+-~"), c);
    };
    const Node& scalar = node.resolved();
    const bool is_tagged =
        contains(Span(scalar.span.begin, scalar.content).of(scalar.region->text), "!");
    const bool bare =
        scalar.style == Style::Plain && !is_tagged && std::ranges::all_of(text, is_simple);
    out += bare ? std::string(node.is_null() ? "null" : text) : quoted_for_yaml(text);
    return;
  }
  const auto write_entry = [&](const Node& entry) {
    // An exported object's own history would make the server refuse it.
    if (node.key() == "metadata" &&
        one_of(entry.key(), {"managedFields", "resourceVersion", "uid"}))
      return;
    if (node.is_map()) out += quoted_for_yaml(entry.key()) + ": ";
    write_flow(entry, out);
    out += ",\n ";
  };
  out += node.is_map() ? '{' : '[';
  if (node.is_map()) {
    for_each_entry(node, write_entry);
  } else {
    std::for_each(node.begin(), Node::end(), write_entry);
  }
  out += node.is_map() ? '}' : ']';
}

std::string flow_of(const Node& node) {
  std::string text;
  write_flow(node, text);
  return text;
}

/// Each document, or the items of one that is a list.
std::vector<const Node*> top_level_nodes(const Region& region) {
  std::vector<const Node*> nodes;
  for (const Node* root : region.roots) {
    if (!(*root)["kind"].text().ends_with("List") || !(*root)["items"]) {
      nodes.push_back(root);
      continue;
    }
    for (const Node& item : (*root)["items"]) nodes.push_back(&item);
  }
  return nodes;
}

/// Alerts, dashboards and cloud-init have placeholders of their own, which are sent as they are.
bool is_template(const Node& object) {
  bool found = !object["kind"].is_literal() || !object["apiVersion"].is_literal() ||
               is_templated(object.at("metadata.name").text()) ||
               is_templated(object.at("metadata.namespace").text());
  walk(object, [&](const Node& node) {
    const std::string_view text = node.text();
    const bool is_variable = text.starts_with("${") && !contains(text, " ");
    found = found || node.template_filled || node.maybe_template_filled || is_variable ||
            contains(text, " .Values.");
  });
  return found;
}

std::string_view obstacle_to(const Index& index, const Node& original, const Node& migrated) {
  if (index.builds().is_merge_patch(original) || original.is_list())
    return "a patch cannot be sent by itself";
  if (!migrated["apiVersion"] || !migrated["kind"]) return "not a Kubernetes object";
  if (is_template(migrated)) return kTemplateReason;
  if (migrated.at("metadata.name").text().empty() ||
      migrated["apiVersion"].text().starts_with("kustomize.config.")) {
    return "not a named object that a server stores";
  }
  return "";
}

Candidate candidate_of(const Node& original, const Node& migrated) {
  const std::string_view group = ApiVersion::parse(migrated["apiVersion"].text()).group;
  return {.original = &original,
          // kubectl would take a document that opens with a brace for JSON.
          .manifest = fmt::format("---\n!!map {}\n", flow_of(migrated)),
          .name = fmt::format("{}{}{}/{}", lowercase(migrated["kind"].text()),
                              group.empty() ? "" : ".", group, migrated.at("metadata.name").text()),
          .has_namespace = !migrated.at("metadata.namespace").text().empty()};
}

void add_candidates(const Index& index, const Rewrite& rewrite, Candidates& found) {
  const Region& before = index.find(rewrite.path)->region();
  const auto skip = [&](std::string_view reason) {
    found.skipped.push_back({rewrite.path, std::string(reason)});
  };
  if (!is_data(before.language)) return skip("not a manifest");
  Source source(File{.path = std::string(rewrite.path), .bytes = rewrite.after()});
  const std::vector<const Node*> originals = top_level_nodes(before);
  const std::vector<const Node*> migrated = top_level_nodes(parse_as(source, before.language));
  if (std::ranges::any_of(before.actions, &Action::is_control) ||
      originals.size() != migrated.size()) {
    return skip(kTemplateReason);
  }
  for (std::size_t i = 0; i < originals.size(); ++i) {
    if (flow_of(*originals[i]) == flow_of(*migrated[i])) continue;
    if (const std::string_view obstacle = obstacle_to(index, *originals[i], *migrated[i]);
        !obstacle.empty()) {
      skip(obstacle);
    } else {
      found.objects.push_back(candidate_of(*originals[i], *migrated[i]));
    }
  }
}

}  // namespace

Candidates find_candidates(const Migration& migration) {
  Candidates found;
  for (const Rewrite& rewrite : migration.rewrites())
    add_candidates(migration.index(), rewrite, found);
  return found;
}

}  // namespace migrate::cli
