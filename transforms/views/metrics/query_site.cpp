#include "transforms/views/metrics/query_site.hpp"

#include <algorithm>
#include <iterator>
#include <map>
#include <utility>

#include "transforms/core/path.hpp"
#include "transforms/core/text.hpp"
#include "transforms/syntax/markdown.hpp"
#include "transforms/views/metrics/panel.hpp"

namespace migrate {
namespace {

using Form = LabelReader::Form;

bool is_query_entry(const Node& entry) {
  return entry.is_scalar() &&
         one_of(entry.key(),
                {"expr", "query", "definition", "promql", "promQL", "error_query", "errorQuery",
                 "total_query", "totalQuery", "error_ratio_query", "errorRatioQuery",
                 "varQueryResult", "seriesQuery", "__legacyStringValue"});
}

bool holds_query(const Node& map) {
  bool found = false;
  for_each_entry(map, [&](const Node& entry) { found = found || is_query_entry(entry); });
  return found;
}

bool is_panel(const Node& map) { return map["targets"].is_list() || map["vizConfig"].is_map(); }
/// A dashboard's variable has a `type` or, from schema v2 on, a `kind` and a `spec`.
bool is_variable(const Node& map) {
  return (map["type"].text() == "query" && map["query"]) || map["kind"].text() == "QueryVariable";
}

/// The fixed choices of a variable that runs no query.
const Node& choices_of(const Node& map) {
  if (one_of(map["kind"].text(), {"CustomVariable", "ConstantVariable", "TextVariable"}))
    return map.at("spec.query");
  return one_of(map["type"].text(), {"custom", "constant", "textbox"}) ? map["query"]
                                                                       : Node::missing();
}

/// A dashboard's annotation whose query stands apart from the formats that read it.
bool is_annotation(const Node& map) {
  return holds_query(map["target"]) || map["kind"].text() == "AnnotationQuery";
}
bool is_rule_test(const Node& map) {
  return map["input_series"] || map["promql_expr_test"] || map["alert_rule_test"];
}
/// An SLO or a Grafana alert rule: several queries make one alert.
bool is_compound_alert(const Node& map) {
  return map["sli"].is_map() || (map["condition"] && map["data"].is_list());
}

PlacedQuery place(const Node& scalar) { return {&scalar, promql::parse(scalar.text())}; }

/// Fills one site from the map that it stands for.
class SiteReader {
 public:
  explicit SiteReader(const Node& map)
      : site_{.node = &map}, is_panel_(is_panel(map)), is_variable_(is_variable(map)) {
    site_.joins_queries = !is_panel_;
    read(map);
  }

  QuerySite take() { return std::move(site_); }

 private:
  void read(const Node& node) {
    if (node.is_list()) {
      for (const Node& item : node) read(item);
      return;
    }
    const std::size_t first = site_.queries.size();
    for_each_entry(node, [&](const Node& entry) {
      if (is_query_entry(entry)) site_.queries.push_back(place(entry));
    });
    const bool is_target = is_panel_ && site_.queries.size() == first + 1;
    for_each_entry(node, [&](const Node& entry) {
      if (is_target && entry.key() == "legendFormat") {
        site_.queries[first].readers.push_back({&entry, Form::Legend});
      } else if (!is_query_entry(entry)) {
        read_entry(entry);
      }
    });
  }

  void read_entry(const Node& entry) {
    if (one_of(entry.key(), {"annotations", "labels"}) && entry.is_map()) {
      for_each_entry(entry, [&](const Node& text) { add(text, Form::Template); });
    } else if (is_panel_ && is_display_setting(entry)) {
      read_display_setting(entry, site_);
    } else if (entry.is_scalar()) {
      read_scalar(entry);
    } else if (!one_of(entry.key(), {"panels", "current", "options", "scopedVars", "datasource"})) {
      read(entry);
    }
  }

  void read_scalar(const Node& entry) {
    const std::string_view key = entry.key();
    if (one_of(key, {"legendFormat", "titleFormat", "textFormat", "seriesNameFormat", "legend"})) {
      add(entry, Form::Legend);
    } else if (key == "tagKeys" || (is_variable_ && key == "label" && !(*entry.parent)["name"])) {
      add(entry, Form::Names);
    } else if (is_variable_ && key == "regex") {
      add(entry, Form::SeriesRegex);
    } else if (contains(entry.text(), "$labels")) {
      add(entry, Form::Template);
    } else if (!is_panel_ && !is_variable_ && !one_of(key, {"name", "title", "alert", "record"})) {
      add(entry, Form::Unknown);
    }
  }

  void add(const Node& node, Form form) { site_.readers.push_back({&node, form}); }

  QuerySite site_;
  bool is_panel_;
  bool is_variable_;
};

/// A test's series are written like selectors.
void add_rule_test(const Node& test, QuerySites& found) {
  walk(test, [&](const Node& entry) {
    if (entry.is_scalar() && one_of(entry.key(), {"series", "expr", "labels"})) {
      found.sites.push_back({.node = &entry, .queries = {place(entry)}, .is_test = true});
    }
  });
}

void search(const Node& node, QuerySites& found) {
  if (node.is_map() && is_rule_test(node)) {
    add_rule_test(node, found);
  } else if (const Node& choices = choices_of(node)) {
    found.choices.push_back(&choices);
  } else if (node.is_map() && (is_panel(node) || is_variable(node) || is_annotation(node) ||
                               is_compound_alert(node) || holds_query(node))) {
    found.sites.push_back(SiteReader(node).take());
    search(node["panels"], found);
  } else {
    for (const Node& child : node) {
      if (!child.is_scalar()) search(child, found);
    }
  }
}

/// A panel on the `-- Dashboard --` data source shows the results of the panel that it names.
void hand_over_readers(std::vector<QuerySite>& sites) {
  std::map<std::pair<const Node*, std::string_view>, QuerySite*> panels;
  const auto key = [](const QuerySite& site, const Node& id) {
    const Node* dashboard = site.node;
    while (dashboard->parent != nullptr && !(*dashboard)["schemaVersion"])
      dashboard = dashboard->parent;
    return std::pair{dashboard, id.text()};
  };
  for (QuerySite& site : sites) {
    if (const Node& id = (*site.node)["id"]; id && !site.queries.empty())
      panels[key(site, id)] = &site;
  }
  for (const QuerySite& site : sites) {
    const Node& id = (*site.node)["targets"].item(0)["panelId"];
    const auto source = id && site.queries.empty() ? panels.find(key(site, id)) : panels.end();
    if (source == panels.end()) continue;
    std::ranges::copy(site.readers, std::back_inserter(source->second->readers));
  }
}

bool is_promql_code(const Node& root) {
  if (root.region->language == Language::Markdown) {
    return one_of(root.key(),
                  {"promql", "prometheus", "metricsql", "text", "txt", "", kInlineCode});
  }
  return root.region->host == nullptr && extension_of(root.region->source->path()) == "promql";
}

void add_code(const Node& code, QuerySites& found) {
  for (promql::Query& query : promql::parse_lines(code.text())) {
    found.sites.push_back({.node = &code, .queries = {{&code, std::move(query)}}});
  }
}

}  // namespace

bool QuerySite::sets_label(std::string_view label) const {
  // The rule stands in its group's list of rules, and a group can have labels too.
  const Node* rules = node->parent;
  const bool by_group =
      rules != nullptr && rules->parent != nullptr && (*rules->parent)["labels"][label];
  return by_group || (*node)["labels"][label];
}

bool is_caption(const Node& scalar) {
  const bool is_annotation = scalar.parent != nullptr && scalar.parent->key() == "annotations" &&
                             !contains(scalar.key(), "/") && !contains(scalar.text(), "://");
  return (is_annotation || one_of(scalar.key(), {"alert", "legendFormat"})) &&
         !runs_query(scalar.text());
}

QuerySites find_query_sites(const Source& source) {
  QuerySites found;
  for (const Region& region : source.regions()) {
    for (const Node* root : region.roots) {
      if (is_data(region.language)) search(*root, found);
      if (is_promql_code(*root)) add_code(*root, found);
    }
  }
  hand_over_readers(found.sites);
  std::erase_if(found.sites, [](const QuerySite& site) { return site.queries.empty(); });
  return found;
}

}  // namespace migrate
