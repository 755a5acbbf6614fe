#include "transforms/views/metrics/monitoring.hpp"

#include <algorithm>
#include <iterator>
#include <unordered_set>

#include "transforms/core/text.hpp"

namespace migrate {
namespace {

/// How far past a setting's name its label is looked for, in text that has no structure.
constexpr std::size_t kSettingReach = 200;

/// The key that a scalar goes by: its own, or its list's.
std::string_view setting_of(const Node& node) {
  const Node* entry = &node;
  while (entry->key().empty() && entry->parent != nullptr && entry->parent->is_list()) {
    entry = entry->parent;
  }
  return entry->key();
}

const Node& parent_of(const Node& node) {
  return node.parent == nullptr ? Node::missing() : *node.parent;
}

std::string_view job_around(const Node& node) {
  const Node* job = &node;
  while (job->parent != nullptr && !(*job)["job_name"] && !(*job)["kind"]) job = job->parent;
  return job->span.of(node.region->text);
}

bool sets_target_label(const Node& node, std::string_view label) {
  if (node.key() == "labels") return node[label] && parent_of(node)["targets"];
  return node.text() == label && one_of(setting_of(node), {"target_label", "targetLabel",
                                                           "targetLabels", "podTargetLabels"});
}

/// `--set a.externalLabels.name=x`, `--label=name="x"`, or Jsonnet's or Alloy's own syntax.
bool text_sets_label(std::string_view text, std::string_view label) {
  return std::ranges::any_of(find_name(text, label), [&](Span name) {
    if (trim(text.substr(name.end, 3)).find_first_of("=:\"'\\") != 0) return false;
    const std::size_t reach = std::min<std::size_t>(name.begin, kSettingReach);
    std::string_view before = text.substr(name.begin - reach, reach);
    before.remove_prefix(before.rfind('}') + 1);
    return contains(before, "xternalLabels") || contains(before, "external_labels") ||
           contains(before, "target_label") || contains(before, "targetLabel") ||
           before.ends_with("--label=") || before.ends_with("remoteWrite.label=");
  });
}

bool sets_external_label(const Node& node, std::string_view label) {
  if (one_of(node.key(), {"external_labels", "externalLabels"}) && node[label]) return true;
  if (node.key() == "prometheusExternalLabelName") return node.text() == label;
  const bool assigns = node.text().starts_with(label) && char_at(node.text(), label.size()) == '=';
  if (node.key() == "remoteWrite.label") return assigns;
  // Thanos wants the value quoted, which tells its flag from other programs' `--label`.
  if (node.text() == "--label" && node.next != nullptr) {
    return node.next->text().starts_with(std::string(label) + "=\"");
  }
  return false;
}

bool is_matcher_list(std::string_view key) {
  return one_of(key, {"matchers", "source_matchers", "target_matchers", "object_matchers",
                      "sourceMatch", "targetMatch"});
}

/// The relabelling of targets comes before the scrape, and never sees a metric's labels.
bool sees_series(const Node& relabelling) {
  return !one_of(setting_of(relabelling), {"relabel_configs", "relabelings", "relabelConfigs"});
}

bool names_labels(const Node& scalar) {
  const std::string_view key = setting_of(scalar);
  const Node& parent = parent_of(scalar);
  if (key == "name") return is_matcher_list(setting_of(parent));
  if (key == "key")
    return one_of(setting_of(parent), {"filters", "baseFilters"}) && parent["operator"];
  if (key == "regex") {
    return lowercase(parent["action"].text()).starts_with("label") && sees_series(parent);
  }
  if (one_of(key, {"source_labels", "sourceLabels"})) return sees_series(parent_of(parent));
  return is_matcher_list(key) || one_of(key, {"group_by", "groupBy", "equal"});
}

bool is_matcher_map(std::string_view key) {
  return one_of(key, {"match", "match_re", "source_match", "source_match_re", "target_match",
                      "target_match_re"});
}

bool is_silence(const Node& command) {
  return is_script(command.region->language) && command.item(0).text().ends_with("amtool");
}

void add_blind_uses(const Node& parent, std::string_view label, std::string_view successor,
                    std::vector<LabelUse>& found) {
  using Form = LabelReader::Form;
  const auto add = [&](const Node& node, Form form) {
    for (const LabelUse& use : find_uses({&node, form}, label)) found.push_back(use);
  };
  const bool covered =
      parent.is_list() && std::any_of(parent.begin(), Node::end(),
                                      [&](auto& item) { return item.text() == successor; });
  const bool silence = parent.is_list() && is_silence(parent);
  for (const Node& child : parent) {
    if (is_matcher_map(parent.key())) add(child, Form::Key);
    if (covered || !contains(child.text(), label) || contains(child.text(), successor)) continue;
    if (silence || names_labels(child)) add(child, Form::Names);
  }
}

template <typename Visit>
void walk_source(const Source& source, const Visit& visit) {
  for (const Region& region : source.regions()) {
    for (const Node* root : region.roots) walk(*root, visit);
  }
}

}  // namespace

std::vector<std::string> monitoring_words(std::string_view label) {
  std::vector<std::string> words{
      "external_labels", "externalLabel", "static_configs",    "staticConfigs",
      "target_label",    "targetLabel",   "source_labels",     "sourceLabels",
      "labeldrop",       "labelkeep",     "remoteWrite.label", "receiver:",
      "\"receiver\"",    "inhibit_rules", "inhibitRules",      "amtool silence"};
  words.emplace_back(kTargetFiles);
  for (const char* before : {"--label=", "--label ", "Labels.", "Labels \"", "Labels \\\"",
                             "Labels `", "Labels[\"", "Labels['"})
    words.push_back(before + std::string(label));
  return words;
}

std::vector<LabelSetter> find_label_setters(const Source& source, std::string_view label) {
  std::vector<LabelSetter> found;
  walk_source(source, [&](const Node& node) {
    if (sets_target_label(node, label)) found.push_back({&node, job_around(node)});
    if (sets_external_label(node, label)) found.push_back({&node});
  });
  for (const Node* leaf : find_leaves(source)) {
    if (text_sets_label(leaf->text(), label)) found.push_back({leaf});
  }
  return found;
}

std::vector<LabelUse> find_blind_uses(const Source& source, const QuerySites& queries,
                                      std::string_view label, std::string_view successor) {
  std::vector<LabelUse> found;
  walk_source(source, [&](const Node& node) { add_blind_uses(node, label, successor, found); });
  std::unordered_set<const Node*> beside_query;
  for (const QuerySite& site : queries.sites) {
    for (const LabelReader& reader : site.readers) beside_query.insert(&reader.node->resolved());
    for (const PlacedQuery& placed : site.queries) {
      for (const LabelReader& reader : placed.readers)
        beside_query.insert(&reader.node->resolved());
    }
  }
  for (const Node* leaf : find_leaves(source)) {
    if (beside_query.contains(leaf)) continue;
    // An alert's template without its query, as in a patch. In other languages the query is unseen.
    const bool is_stray = is_data(leaf->region->language) && contains(leaf->text(), "$labels");
    auto form = is_stray ? LabelReader::Form::Template : LabelReader::Form::Notification;
    // A dashboard's setting whose query is somewhere that is not known.
    if (one_of(leaf->key(), {"titleFormat", "textFormat"})) form = LabelReader::Form::Legend;
    if (leaf->key() == "tagKeys") form = LabelReader::Form::Names;
    std::ranges::copy(find_uses({leaf, form}, label), std::back_inserter(found));
  }
  return found;
}

std::vector<const Node*> find_leaves(const Source& source) {
  std::vector<const Node*> leaves;
  walk_source(source, [&](const Node& node) {
    if (node.kind != Kind::Scalar) return;
    const Region* inner = source.region_in(node);
    if (inner == nullptr || inner->error) leaves.push_back(&node);
  });
  return leaves;
}

}  // namespace migrate
