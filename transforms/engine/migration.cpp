#include "transforms/engine/migration.hpp"

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "transforms/core/parallel.hpp"
#include "transforms/engine/anchors.hpp"
#include "transforms/engine/filled_values.hpp"
#include "transforms/engine/findings.hpp"
#include "transforms/engine/ignores.hpp"
#include "transforms/engine/left_comments.hpp"
#include "transforms/engine/masking.hpp"
#include "transforms/engine/mentions.hpp"
#include "transforms/engine/patches/follow_patches.hpp"
#include "transforms/engine/permissions.hpp"
#include "transforms/engine/rewriting.hpp"
#include "transforms/passes/registry.hpp"

namespace migrate {
namespace {

using Passes = std::vector<std::unique_ptr<Pass>>;

SearchTerms search_terms_of(const Passes& passes, const Catalog& catalog) {
  SearchTerms terms{.triggers = {std::string(kIgnoreMark)}};
  for (const auto& pass : passes) pass->add_search_terms(terms);
  // Every run reads the pins, and with them every file that leads to a known chart.
  PinVocabulary pins = pin_vocabulary(catalog);
  std::ranges::move(pins.words, std::back_inserter(terms.triggers));
  std::ranges::move(pins.file_names, std::back_inserter(terms.file_names));
  return terms;
}

FileFilter filter_for(const SearchTerms& terms) {
  std::vector<std::string> words = terms.triggers;
  for (const Mention& mention : terms.mentions) words.push_back(mention.word);
  return {any_of_words(std::move(words)), terms.file_names};
}

void run_passes(const Passes& passes, Index& index, PendingResults& pending) {
  for (const auto& pass : passes) pass->load_dependencies(index);
  constexpr std::size_t kMostReports = 256;
  const std::vector<IndexedFile*>& files = index.files();
  const std::size_t run = (files.size() / kMostReports) + 1;
  std::vector<DiagnosticSink> reports((files.size() / run) + 1);
  parallel_for(reports.size(), [&](std::size_t i) {
    for (std::size_t file = i * run; file < std::min((i + 1) * run, files.size()); ++file) {
      for (const auto& pass : passes) pass->visit(*files[file], index, reports[i]);
    }
  });
  for (DiagnosticSink& report : reports) pending.append(report);
  for (const auto& pass : passes) pass->finish(index, pending);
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
                     unused_ignore_message(entry->rule, selection.catalog())});
  }
  return notes;
}

}  // namespace

struct Migration::State {
  State(Selection given, Repository& repository)
      : selection(std::move(given)),
        passes(make_passes(selection.rules(), selection)),
        terms(search_terms_of(passes, selection.catalog())),
        index(selection.catalog(), repository, filter_for(terms)),
        pending(index),
        masking(selection.options().masking) {
    // A pass reads the running release when it is made, but the pins are known only now.
    if (!selection.take_pins(index.pins().releases)) return;
    passes = make_passes(selection.rules(), selection);
    terms = search_terms_of(passes, selection.catalog());
  }

  /// The pipeline. Each stage may withhold fixes, and sees only those that the ones before have
  /// left.
  void run() {
    run_passes(passes, index, pending);
    report_unexplained(pending, selection, terms.mentions);
    report_filled_values(index, selection, pending);
    skipped = list_skipped(pending);
    withhold_unpermitted(pending, selection);
    follow_patches(pending);
    link_shared_edits(pending);
    note_left_comments(pending);
    unused_ignores = unused_entry_notes(apply_ignores(pending, selection), selection);
    withhold_unwritable(pending);
    finish();
  }

  /// The stages that run again after a veto.
  void finish() {
    std::vector<std::vector<Fix*>> changes;
    rewrites = rewrite_or_withhold(pending, changes);
    results = to_results(pending, std::move(changes), unused_ignores);
    mask_messages(results.findings, rewrites, index, masking);
  }

  Selection selection;
  Passes passes;
  SearchTerms terms;
  Index index;
  PendingResults pending;
  Masking masking;
  std::vector<Skipped> skipped;
  std::vector<Finding> unused_ignores;
  std::vector<Rewrite> rewrites;
  Results results;
};

Migration::Migration(const Selection& selection, Repository& repository)
    : state_(std::make_unique<State>(selection, repository)) {
  state_->run();
}

Migration::~Migration() = default;

const std::vector<Finding>& Migration::findings() const { return state_->results.findings; }
const std::vector<Change>& Migration::changes() const { return state_->results.changes; }
const std::vector<Skipped>& Migration::skipped() const { return state_->skipped; }
const Selection& Migration::selection() const { return state_->selection; }
const std::vector<Pin>& Migration::pins() const { return state_->index.pins().pins; }
const Index& Migration::index() const { return state_->index; }
const std::vector<Rewrite>& Migration::rewrites() const { return state_->rewrites; }

std::vector<Rewrite> Migration::rewrites(const std::vector<std::size_t>& changes) const {
  std::vector<std::vector<Fix*>> chosen;
  chosen.reserve(changes.size());
  for (const std::size_t change : changes) chosen.push_back(state_->results.fixes[change]);
  return rewrite(chosen, Verify::Yes);
}

void Migration::withhold(const std::vector<Veto>& vetoes) {
  std::unordered_map<std::uint32_t, std::size_t> positions;
  for (const Change& change : changes()) positions.emplace(change.id, positions.size());
  for (const Veto& veto : vetoes)
    state_->pending.withhold(state_->results.fixes[positions.at(veto.change_id)], veto.reason);
  state_->finish();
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
