#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "transforms/syntax/promql/promql.hpp"
#include "transforms/views/metrics/label_reader.hpp"

namespace migrate {

/// A query in a scalar.
struct PlacedQuery {
  const Node* node = nullptr;
  /// Empty when the text is not PromQL that can be followed.
  std::optional<promql::Query> query;
  /// What reads this query's labels alone, such as its legend.
  std::vector<LabelReader> readers;

  /// Where a piece of the parsed query stands.
  Span span(std::string_view part) const { return span_of(part, node->text()); }
  Location where(std::string_view part) const { return locate(*node, span(part)); }
};

/// Queries with everything that reads their results: a rule, an SLO, a panel, a dashboard's
/// variable or annotation, a piece of code in Markdown, or any other map with a `query`.
struct QuerySite {
  const Node* node = nullptr;
  std::vector<PlacedQuery> queries;
  /// What reads the labels of all the queries, such as a table's columns.
  std::vector<LabelReader> readers;
  /// The names that a panel gives its columns.
  std::vector<std::string_view> aliases;
  /// The results are matched with one another, as an SLO's errors are with its total.
  bool joins_queries = false;
  /// Part of a `promtool test rules` file, whose series and expectations only a person can update.
  bool is_test = false;

  /// The series that the site records, if it is a recording rule.
  const Node& record() const { return (*node)["record"]; }
  /// Whether a recording rule gives its series this label itself.
  bool sets_label(std::string_view label) const;
};

struct QuerySites {
  std::vector<QuerySite> sites;
  /// The fixed choices of a dashboard's variables, which can put any name or value into a query.
  std::vector<const Node*> choices;
};

/// Whether the scalar is a legend, or an alert's name or annotation: a metric there is no query.
bool is_caption(const Node& scalar);

/// In the order of the text, once for every route through aliases.
QuerySites find_query_sites(const Source& source);

}  // namespace migrate
