#include "transforms/passes/metric/unplaced.hpp"

#include <algorithm>
#include <optional>
#include <set>

#include "transforms/core/text.hpp"
#include "transforms/syntax/prose.hpp"
#include "transforms/views/metrics/monitoring.hpp"

namespace migrate {
namespace {

/// Enough for a query of several lines with its legend or annotations.
constexpr std::size_t kNearby = 400;

Span nearby(Span span) {
  return {span.begin - std::min<std::size_t>(span.begin, kNearby), span.end + kNearby};
}

/// Whether `before` ends inside the parentheses of `by`, `on` or their kin.
bool is_in_label_list(std::string_view before) {
  const std::size_t open = before.find_last_of("()");
  if (open == npos || before[open] == ')') return false;
  const std::vector<std::string_view> words = metric_words(before.substr(0, open));
  return !words.empty() &&
         one_of(lowercase(words.back()),
                {"by", "without", "on", "ignoring", "group_left", "group_right", "label_values"});
}

bool stands_as_label(std::string_view text, Span name) {
  const std::string_view before = trim(text.substr(0, name.begin));
  const std::string_view after = text.substr(name.end);
  const bool in_matcher =
      (before.ends_with('{') || before.ends_with(',')) &&
      (after.starts_with('=') || one_of(trim(after).substr(0, 2), {"!=", "=~", "!~"}));
  const bool is_source = contains(before, "label_replace") && after.find_first_of("\"'\\") == 0;
  return in_matcher || is_source || is_in_label_list(before) || before.ends_with("{{") ||
         before.ends_with("abels.") || before.ends_with("metric.");
}

/// The text around `name` up to the next unescaped `quote` on either side.
Span quoted_around(std::string_view text, Span name, char quote) {
  const auto is_edge = [&](std::size_t at) {
    return at >= text.size() || (text[at] == quote && char_at(text, at - 1) != '\\');
  };
  while (!is_edge(name.begin - std::size_t{1})) --name.begin;
  while (!is_edge(name.end)) ++name.end;
  return name;
}

/// Whether the label stands in a string that is a whole query without the metric.
bool is_in_other_query(std::string_view text, Span label, std::size_t metric) {
  return std::ranges::any_of(std::string_view("\"'`"), [&](char quote) {
    const Span string = quoted_around(text, label, quote);
    if (string.contains(metric)) return false;
    const std::string unescaped = replace_all(string.of(text), "\\\"", "\"");
    const auto query = promql::parse(unescaped);
    return query && query->names_label(label.of(text));
  });
}

/// Whether the match is only part of a recorded series' name, such as `job:metric:rate5m`.
bool is_in_recorded_name(std::string_view text, Span match) {
  return (char_at(text, match.begin - 1) == ':' && is_identifier(char_at(text, match.begin - 2))) ||
         (char_at(text, match.end) == ':' && is_identifier(char_at(text, match.end + 1)));
}

/// The parts of the file where a series' name is accounted for.
std::set<Span> followed_spans(const Queries::InFile& file) {
  std::set<Span> spans;
  const auto add = [&](const Node& node) { spans.insert(locate_value(node.resolved()).span); };
  for (const QuerySite& site : file.found.sites) {
    if (site.record()) add(site.record());
    for (const PlacedQuery& placed : site.queries) {
      if (placed.query) add(*placed.node);
    }
  }
  for (const Node* leaf : find_leaves(file.indexed->source)) {
    if (is_caption(*leaf)) add(*leaf);
  }
  return spans;
}

/// The wanted names of series that stand outside every parsed query, and outside prose.
std::vector<Span> find_unplaced(const Queries::InFile& file, const auto& is_wanted) {
  const Source& source = file.indexed->source;
  std::vector<Span> names;
  std::optional<std::set<Span>> followed;
  for (const std::string_view word : metric_words(source.text())) {
    if (!is_wanted(word)) continue;
    if (!followed) followed = followed_spans(file);
    const Span name = span_of(word, source.text());
    const auto next = followed->lower_bound({name.end, name.end});
    if (next != followed->begin() && std::prev(next)->contains(name)) continue;
    if (!is_prose(source, name.begin)) names.push_back(name);
  }
  return names;
}

}  // namespace

bool uses_label_near(std::string_view text, Span metric, std::string_view label) {
  const std::size_t start = nearby(metric).begin;
  // In a URL the punctuation around a label is spelled in letters and digits.
  std::string near(nearby(metric).of(text));
  for (const auto& [code, mark] : {std::pair{"%28", "  ("},
                                   {"%29", ")  "},
                                   {"%7B", "  {"},
                                   {"%2C", "  ,"},
                                   {"%20", "   "},
                                   {"%3D", "=  "}}) {
    near = replace_all(near, code, mark);
  }
  const bool is_plain_word = !contains(label, "_") && lowercase(label) == label;
  return std::ranges::any_of(find_name(near, label), [&](Span name) {
    return (!is_plain_word || stands_as_label(near, name)) &&
           !is_in_other_query(near, name, metric.begin - start);
  });
}

bool is_matched_value(std::string_view text, Span value, std::string_view label,
                      const MetricSet& metrics) {
  const std::string_view near = nearby(value).of(text);
  const std::string_view before = near.substr(0, value.begin - nearby(value).begin);
  const std::size_t op = before.find_last_of("=~");
  if (op == npos || before.find_first_of(",}\n", op) != npos) return false;
  return before.substr(0, before.find_last_not_of("=!~ ", op) + 1).ends_with(label) &&
         metrics.is_named_in(near);
}

void mention_with_labels(const Rule& rule, const MetricSet& metrics,
                         const std::vector<std::string>& labels, SearchTerms& terms) {
  for (const std::string& name : metrics.spellings()) {
    terms.mentions.push_back({&rule, name, [name, labels](std::string_view text, Span match) {
                                const auto is_used = [&](const auto& label) {
                                  return uses_label_near(text, match, label);
                                };
                                return match.of(text) == name &&
                                       !is_in_recorded_name(text, match) &&
                                       (labels.empty() || std::ranges::any_of(labels, is_used));
                              }});
  }
}

std::optional<Location> find_stray_template(const Queries::InFile& file, std::string_view label) {
  const Source& source = file.indexed->source;
  for (const Span name : find_word(source.text(), label)) {
    const auto holds_it = [&](const QuerySite& site) {
      return locate_value(*site.node).span.contains(name);
    };
    if (source.text().substr(0, name.begin).ends_with("abels.") &&
        std::ranges::none_of(file.found.sites, holds_it))
      return Location{&source, name};
  }
  return {};
}

std::vector<UnplacedUse> find_unplaced_uses(const Queries::InFile& file, const Lineage& lineage) {
  const Source& source = file.indexed->source;
  std::vector<UnplacedUse> uses;
  if (lineage.carriers().empty()) return uses;
  const auto is_recorded = [&](std::string_view word) { return lineage.carriers().contains(word); };
  for (const Span name : find_unplaced(file, is_recorded)) {
    uses.push_back({&lineage.carriers().find(name.of(source.text()))->second,
                    {&source, name},
                    uses_label_near(source.text(), name, lineage.change().label)});
  }
  return uses;
}

std::set<std::string_view> names_near_unplaced(const Queries::InFile& file,
                                               const Lineage& lineage) {
  std::set<std::string_view> names;
  if (lineage.carriers().empty() && !lineage.is_shown_in(file)) return names;
  const auto is_ours = [&](std::string_view word) { return lineage.carries(word); };
  for (const Span metric : find_unplaced(file, is_ours)) {
    const std::string_view text = file.indexed->source.text();
    // A name that is a string by itself defines the metric, and is no query.
    if (char_at(text, metric.begin - 1) == '"' && char_at(text, metric.end) == '"') continue;
    const std::string_view near = nearby(metric).of(text);
    for (const std::string_view word : metric_words(near)) {
      const char next = char_at(near, skip_blanks(near, span_of(word, near).end));
      if (next != ':' && next != '=') names.insert(word);
    }
  }
  return names;
}

}  // namespace migrate
