#include "transforms/passes/metric/queries.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "transforms/core/parallel.hpp"
#include "transforms/core/text.hpp"
#include "transforms/passes/metric/metric_set.hpp"
#include "transforms/views/index.hpp"
#include "transforms/views/metrics/monitoring.hpp"

namespace migrate {
namespace {

std::vector<std::string_view> names_with(const WordSet& words, std::string_view text) {
  const auto is_in_name = [&](std::size_t at) {
    return is_identifier(char_at(text, at)) || char_at(text, at) == ':' ||
           char_at(text, at) == '\\';
  };
  std::vector<std::string_view> names;
  std::size_t done = 0;
  for (auto [word, span] : words.find_all(text)) {
    if (span.begin < done) continue;
    while (is_in_name(span.begin - std::size_t{1})) --span.begin;
    while (is_in_name(span.end)) ++span.end;
    std::ranges::copy(metric_words(span.of(text)), std::back_inserter(names));
    done = span.end;
  }
  return names;
}

}  // namespace

std::vector<const promql::Term*> Queries::Entry::selectors() const {
  std::vector<const promql::Term*> found;
  if (!placed->query) return found;
  for (const promql::Term& term : placed->query->terms) {
    if (term.kind == promql::Term::Kind::Selector) found.push_back(&term);
  }
  return found;
}

void Queries::read(const Index& index, const WordSet& words) {
  const std::vector<IndexedFile*>& candidates = index.files();
  std::vector<std::optional<InFile>> found(candidates.size());
  parallel_for(candidates.size(), [&](std::size_t at) {
    const IndexedFile* file = candidates[at];
    if (known_.contains(file) || !words.occurs_in(file->source.text())) return;
    found[at] = {file, find_query_sites(file->source), names_with(words, file->source.text())};
  });

  for (std::optional<InFile>& each : found) {
    if (!each) continue;
    known_.insert(each->indexed);
    const InFile& file = files_.emplace_back(*std::move(each));
    for (const QuerySite& site : file.found.sites) {
      for (const PlacedQuery& placed : site.queries) entries_.push_back({&file, &site, &placed});
    }
  }
}

void Queries::mark_understood(const WordSet& words, DiagnosticSink& report) const {
  const auto mark = [&](const Node& node) {
    if (words.occurs_in(node.text())) report.understood(locate_value(node.resolved()));
  };
  for (const Entry& entry : entries_) {
    if (!entry.placed->query) continue;
    mark(*entry.placed->node);
    if (!entry.is_first_of_site()) continue;
    // A bare name beside a query, such as KEDA's `metricName`, only gives it a title.
    walk(*entry.site->node, [&](const Node& node) {
      if (std::ranges::all_of(node.text(), is_identifier)) mark(node);
    });
  }
  for (const InFile& file : files_) {
    for (const Node* leaf : find_leaves(file.indexed->source)) {
      if (is_caption(*leaf)) mark(*leaf);
    }
  }
}

}  // namespace migrate
