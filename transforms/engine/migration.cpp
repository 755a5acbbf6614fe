#include "transforms/engine/migration.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_set>
#include <utility>

#include "transforms/core/move_all.hpp"
#include "transforms/core/parallel.hpp"
#include "transforms/engine/anchors.hpp"
#include "transforms/engine/findings.hpp"
#include "transforms/engine/ignores.hpp"
#include "transforms/engine/mentions.hpp"
#include "transforms/engine/permissions.hpp"
#include "transforms/engine/rewriting.hpp"
#include "transforms/passes/registry.hpp"

namespace migrate {
namespace {

using Passes = std::vector<std::unique_ptr<Pass>>;

SearchTerms search_terms_of(const Passes& passes) {
  SearchTerms terms{.triggers = {std::string(kIgnoreMark)},
                    .file_names = {kKustomizationNames.begin(), kKustomizationNames.end()}};
  for (const auto& pass : passes) pass->add_search_terms(terms);
  return terms;
}

FileFilter filter_for(const SearchTerms& terms) {
  std::vector<std::string> words = terms.triggers;
  for (const Mention& mention : terms.mentions) words.push_back(mention.word);
  return {any_of_words(std::move(words)), terms.file_names};
}

/// One report for each run of files, in order, and a last one for what looks across files.
std::vector<DiagnosticSink> run_passes(const Passes& passes, Index& index) {
  for (const auto& pass : passes) pass->load_dependencies(index);
  constexpr std::size_t kMostReports = 256;
  const std::vector<IndexedFile*>& files = index.files();
  const std::size_t run = (files.size() / kMostReports) + 1;
  std::vector<DiagnosticSink> reports((files.size() / run) + 2);
  parallel_for(reports.size() - 1, [&](std::size_t i) {
    for (std::size_t file = i * run; file < std::min((i + 1) * run, files.size()); ++file) {
      for (const auto& pass : passes) pass->visit(*files[file], index, reports[i]);
    }
  });
  for (const auto& pass : passes) pass->finish(index, reports.back());
  return reports;
}

std::vector<Finding> unused_entry_notes(const std::vector<const IgnoreEntry*>& unused,
                                        const Selection& selection) {
  std::vector<Finding> notes;
  notes.reserve(unused.size());
  for (const IgnoreEntry* entry : unused) {
    notes.push_back({unused_ignore_rule(selection),
                     Level::Note,
                     entry->file,
                     {entry->line, 1},
                     {entry->line, 1},
                     fmt::format("this ignore of {} matches no finding", entry->rule)});
  }
  return notes;
}

}  // namespace

struct Migration::State {
  State(const Selection& selection, Repository& repository)
      : passes(make_passes(selection.rules(), selection)),
        terms(search_terms_of(passes)),
        index(selection.catalog(), repository, filter_for(terms)),
        pending{&index} {
    std::vector<Location> understood;
    for (DiagnosticSink& report : run_passes(passes, index)) {
      for (Fix& fix : report.fixes) {
        if (is_open(fix)) pending.fixes.push_back(std::move(fix));
      }
      move_all(report.diagnostics, pending.diagnostics);
      move_all(report.understood_places, understood);
    }
    report_unexplained(pending, selection, terms.mentions, understood);
    skipped = list_skipped(pending);
    settle_shared_edits(pending);
    const std::vector<const IgnoreEntry*> unused = apply_ignores(pending, selection);
    withhold_unpermitted(pending, selection);
    rewrites = rewrite_or_withhold(pending);
    results = to_results(pending, unused_entry_notes(unused, selection));
  }

  Passes passes;
  SearchTerms terms;
  Index index;
  PendingResults pending;
  std::vector<Skipped> skipped;
  std::vector<Rewrite> rewrites;
  Results results;
};

Migration::Migration(const Selection& selection, Repository& repository)
    : state_(std::make_unique<State>(selection, repository)) {}

Migration::~Migration() = default;

const std::vector<Finding>& Migration::findings() const { return state_->results.findings; }
const std::vector<Change>& Migration::changes() const { return state_->results.changes; }
const std::vector<Skipped>& Migration::skipped() const { return state_->skipped; }
std::vector<Pin> Migration::pins() const { return find_pins(state_->index); }
const Index& Migration::index() const { return state_->index; }
const std::vector<Rewrite>& Migration::rewrites() const { return state_->rewrites; }

std::vector<Rewrite> Migration::rewrites(const std::vector<std::size_t>& changes) const {
  std::unordered_set<const Fix*> chosen;
  for (const std::size_t change : changes) chosen.insert(state_->results.fixes[change]);
  // In the order in which they were proposed, so that additions to one list keep theirs.
  std::vector<const Fix*> fixes;
  for (const Fix& fix : state_->pending.fixes) {
    if (chosen.contains(&fix)) fixes.push_back(&fix);
  }
  return rewrite(fixes, Verify::Yes);
}

std::vector<Rewrite> Migration::preview(std::size_t change) const {
  return rewrite({state_->results.fixes[change]}, Verify::No);
}

Releases oldest_releases(const Migration& migration, const std::vector<std::size_t>& changes) {
  Releases oldest;
  const Rule* last = nullptr;
  for (const std::size_t change : changes) {
    for (const std::size_t finding : migration.changes()[change].findings) {
      const Finding& found = migration.findings()[finding];
      if (found.level != Level::Fix || std::exchange(last, found.rule) == found.rule ||
          !found.rule->since)
        continue;
      Version& release = oldest[std::string(found.rule->product)];
      release = std::max(release, *found.rule->since);
    }
  }
  return oldest;
}

}  // namespace migrate
