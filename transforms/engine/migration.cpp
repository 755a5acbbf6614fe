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

Vocabulary vocabulary_of(const Passes& passes) {
  Vocabulary vocabulary{.triggers = {std::string(kIgnoreMark)},
                        .file_names = {kKustomizationNames.begin(), kKustomizationNames.end()}};
  for (const auto& pass : passes) pass->describe(vocabulary);
  return vocabulary;
}

FileFilter filter_for(const Vocabulary& vocabulary) {
  std::vector<std::string> words = vocabulary.triggers;
  for (const Mention& mention : vocabulary.mentions) words.push_back(mention.word);
  return {any_of_words(std::move(words)), vocabulary.file_names};
}

/// One report for each run of files, in order, and a last one for what looks across files.
std::vector<Report> run_passes(const Passes& passes, Index& index) {
  for (const auto& pass : passes) pass->gather(index);
  constexpr std::size_t kMostReports = 256;
  const std::vector<Contents*>& files = index.files();
  const std::size_t run = (files.size() / kMostReports) + 1;
  std::vector<Report> reports((files.size() / run) + 2);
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
        vocabulary(vocabulary_of(passes)),
        index(selection.catalog(), repository, filter_for(vocabulary)),
        docket{&index} {
    std::vector<Location> understood;
    for (Report& report : run_passes(passes, index)) {
      for (Proposal& proposal : report.proposals) {
        if (is_open(proposal)) docket.proposals.push_back(std::move(proposal));
      }
      move_all(report.remarks, docket.remarks);
      move_all(report.understood_places, understood);
    }
    report_unexplained(docket, selection, vocabulary.mentions, understood);
    skipped = list_skipped(docket);
    settle_shared_edits(docket);
    const std::vector<const IgnoreEntry*> unused = apply_ignores(docket, selection);
    withhold_unpermitted(docket, selection);
    rewrites = rewrite_or_withhold(docket);
    verdict = to_verdict(docket, unused_entry_notes(unused, selection));
  }

  Passes passes;
  Vocabulary vocabulary;
  Index index;
  Docket docket;
  std::vector<Skipped> skipped;
  std::vector<Rewrite> rewrites;
  Verdict verdict;
};

Migration::Migration(const Selection& selection, Repository& repository)
    : state_(std::make_unique<State>(selection, repository)) {}

Migration::~Migration() = default;

const std::vector<Finding>& Migration::findings() const { return state_->verdict.findings; }
const std::vector<Change>& Migration::changes() const { return state_->verdict.changes; }
const std::vector<Skipped>& Migration::skipped() const { return state_->skipped; }
std::vector<Pin> Migration::pins() const { return find_pins(state_->index); }
const Index& Migration::index() const { return state_->index; }
const std::vector<Rewrite>& Migration::rewrites() const { return state_->rewrites; }

std::vector<Rewrite> Migration::rewrites(const std::vector<std::size_t>& changes) const {
  std::unordered_set<const Proposal*> chosen;
  for (const std::size_t change : changes) chosen.insert(state_->verdict.proposals[change]);
  // In the order in which they were proposed, so that additions to one list keep theirs.
  std::vector<const Proposal*> proposals;
  for (const Proposal& proposal : state_->docket.proposals) {
    if (chosen.contains(&proposal)) proposals.push_back(&proposal);
  }
  return rewrite(proposals, Verify::Yes);
}

std::vector<Rewrite> Migration::preview(std::size_t change) const {
  return rewrite({state_->verdict.proposals[change]}, Verify::No);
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
