#include "transforms/passes/metric/queries.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "transforms/core/parallel.hpp"
#include "transforms/core/text.hpp"
#include "transforms/views/index.hpp"
#include "transforms/views/metrics/monitoring.hpp"

namespace migrate {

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
  std::vector<std::optional<QuerySites>> found(candidates.size());
  parallel_for(candidates.size(), [&](std::size_t at) {
    const IndexedFile* file = candidates[at];
    if (known_.contains(file) || !words.occurs_in(file->source.text())) return;
    found[at] = find_query_sites(file->source);
  });

  for (std::size_t at = 0; at < candidates.size(); ++at) {
    std::optional<QuerySites>& sites = found[at];
    if (!sites) continue;
    known_.insert(candidates[at]);
    const InFile& file = files_.emplace_back(InFile{candidates[at], std::move(*sites)});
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
