#include "transforms/passes/conversion/converter.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <span>
#include <utility>

#include "transforms/core/move_all.hpp"
#include "transforms/core/parallel.hpp"
#include "transforms/passes/conversion/patch_simulation.hpp"
#include "transforms/views/index.hpp"

namespace migrate {
namespace {

/// Patches look at their targets, which lie in other files and must be done first.
bool needs_other_files(const ConversionItem& item) {
  return item.role == ConversionItem::Role::MergePatch ||
         item.role >= ConversionItem::Role::PatchPaths;
}

void advance(ConversionItem& item, const Conversion& conversion) {
  if (!item.api.group.empty()) item.api.group = conversion.to.group;
  if (!item.api.version.empty()) item.api.version = conversion.to.version;
}

/// A merge patch whose header does not count may need no edit in one stage, and some in the next.
bool passes_unedited(const ConversionItem& item, const StageResult& attempt) {
  return item.role == ConversionItem::Role::MergePatch && attempt.conversion != nullptr &&
         attempt.conversion->converts() && attempt.problems.empty() && attempt.fix.edits.empty();
}

StageResult attempt_obstacle(const Stage& stage, std::size_t position) {
  const ConversionItem& item = (*stage.items)[position];
  StageResult attempt;
  for (const std::size_t target : stage.targets_of(position)) {
    const Conversion* conversion = (*stage.attempts)[target].conversion;
    if (conversion == nullptr || !conversion->converts() || !attempt.problems.empty()) continue;
    if (const std::string objection = item.objection(*conversion); !objection.empty())
      attempt.problems.push_back(
          {conversion->rule, Level::Manual, locate_value(*item.node), objection});
  }
  return attempt;
}

}  // namespace

/// The fix that stands for each set of linked items in one stage. It is that of the set's first
/// manifest that converts, or else one without edits.
class StageFixes {
 public:
  StageFixes(ItemSets sets, const Batch& batch, DiagnosticSink& sink)
      : report(sink), sets_(std::move(sets)), fixes_(batch) {}

  Fix*& find(std::size_t item) { return fixes_[sets_.group_of(item)]; }
  Fix& of_set(std::size_t item) {
    if (find(item) == nullptr) find(item) = &report.add({});
    return *find(item);
  }

  DiagnosticSink& report;

 private:
  ItemSets sets_;
  PerItem<Fix*> fixes_;
};

Converter::Converter(Conversions& shared, const Batch& batch)
    : shared_(shared),
      batch_(batch),
      items_(shared.items),
      attempts_(batch),
      done_(batch),
      inner_(batch),
      latest_(batch) {}

void Converter::run(DiagnosticSink& report) && {
  for (std::size_t number = 0; number < shared_.table.stages(); ++number) {
    for (const std::size_t i : batch_.members) {
      if (number == 1 && items_[i].holder != npos) inner_[items_[i].holder].push_back(i);
    }
    Stage stage{number, &shared_.table, &shared_.names, &items_,
                &done_, &inner_,        &attempts_,     &shared_.durations};
    PatchSimulation simulation(stage);
    stage.simulation = &simulation;
    attempt_all(stage);
    drop_dissolved_references(stage);
    submit(stage, report);
  }
}

void Converter::attempt_all(const Stage& stage) {
  const std::vector<std::size_t>& members = batch_.members;
  std::vector<std::size_t> file_starts;
  std::size_t rest = 0;
  for (; rest < members.size() && members[rest] < shared_.items.in_file_order(); ++rest) {
    if (rest == 0 || items_[members[rest]].file != items_[members[rest - 1]].file)
      file_starts.push_back(rest);
  }
  file_starts.push_back(rest);
  const auto attempt_between = [&](std::size_t first, std::size_t end, bool later) {
    for (const std::size_t i : std::span(members).subspan(first, end - first)) {
      if (needs_other_files(items_[i]) == later) attempts_[i] = attempt(stage, i);
    }
  };
  // Kustomize can tie a whole repository into one batch, which then takes further threads.
  parallel_in_runs(file_starts.size() - 1, 256, [&](std::size_t file) {
    attempt_between(file_starts[file], file_starts[file + 1], false);
  });
  attempt_between(rest, members.size(), false);
  attempt_between(0, members.size(), true);
}

StageResult Converter::attempt(const Stage& stage, std::size_t position) const {
  const ConversionItem& item = items_[position];
  if (item.is_stuck || item.role == ConversionItem::Role::Set) return {};
  if (item.role == ConversionItem::Role::Obstacle) return attempt_obstacle(stage, position);
  // A patch that reaches nothing stays as it is, like its target.
  if (item.misses_by_version && item.role != ConversionItem::Role::Selector &&
      stage.targets_of(position).empty())
    return {};
  const auto way = item.role == ConversionItem::Role::PatchPaths ? attempt_paths : attempt_version;
  StageResult attempt = (item.is_object() ? attempt_object : way)(stage, position);
  if (attempt.fix.edits.empty()) return attempt;
  if (item.targets_remote_base && attempt.problems.empty()) {
    attempt.problems.push_back(
        {attempt.fix.rule, Level::Manual, item.where(),
         "this patch may reach an object that is not in the repository; convert it by hand when "
         "that object's version changes, or name its target exactly"});
  }
  if (attempt.fix.risk.empty()) attempt.fix.risk = item.risk;
  return attempt;
}

/// Where the steps of the object around a reference remove or replace its `apiVersion`, the
/// reference has no version left to raise.
void Converter::drop_dissolved_references(const Stage& stage) {
  for (const std::size_t i : batch_.members) {
    const ConversionItem& item = items_[i];
    if (item.holder == npos || item.api_version == nullptr || attempts_[i].is_idle()) continue;
    const Edits& edits = (*stage.attempts)[item.holder].fix.edits;
    const auto dissolves = [&](const Edit& edit) { return edit.node == item.api_version; };
    if (std::any_of(edits.begin(), edits.end(), dissolves)) attempts_[i] = {};
  }
}

ItemSets Converter::join_links() const {
  ItemSets sets(batch_);
  PerItem<char> is_followed(batch_);
  std::vector<std::size_t> pending;
  for (const std::size_t i : batch_.members) {
    if (!attempts_[i].is_idle()) pending.push_back(i);
  }
  while (!pending.empty()) {
    const std::size_t item = pending.back();
    pending.pop_back();
    if (std::exchange(is_followed[item], 1) != 0) continue;
    for (const std::size_t link : items_[item].links) {
      sets.join(item, link);
      pending.push_back(link);
    }
  }
  return sets;
}

void Converter::submit(const Stage& stage, DiagnosticSink& report) {
  StageFixes fixes(join_links(), batch_, report);
  std::vector<std::size_t> converted;
  // An object comes first in its change, ahead of the references to it.
  for (const bool manifests : {true, false}) {
    for (const std::size_t i : batch_.members) {
      StageResult& attempt = attempts_[i];
      if ((items_[i].role == ConversionItem::Role::Manifest) != manifests) continue;
      move_all(attempt.warnings, report.diagnostics);
      if (passes_unedited(items_[i], attempt)) advance(items_[i], *attempt.conversion);
      if (!attempt.problems.empty() || attempt.fix.edits.empty()) continue;
      if (stage.number + 1 < shared_.table.stages())
        std::ranges::copy(attempt.fix.edits, std::back_inserter(done_[i]));
      Fix& fix = report.add(std::move(attempt.fix));
      if (manifests && fixes.find(i) == nullptr) fixes.find(i) = &fix;
      chain(i, fix);
      converted.push_back(i);
    }
  }
  for (const std::size_t i : converted) fixes.of_set(i);
  for (const std::size_t i : batch_.members) {
    if (!attempts_[i].problems.empty()) block(i, fixes);
  }
  for (const std::size_t i : converted) link_fix(i, fixes);
  drop_emptied_class_patches(converted, report);
  // If an earlier stage's fix of an object or patch is withheld, so is all that links to it now.
  for (const std::size_t i : batch_.members) {
    const bool holds_back =
        items_[i].is_object() || items_[i].role == ConversionItem::Role::PatchPaths;
    if (stage.number > 0 && holds_back && items_[i].holder == npos && latest_[i] != nullptr &&
        fixes.find(i) != nullptr)
      fixes.find(i)->needs(*latest_[i]);
  }
}

/// Makes the fix the item's latest, after that of its stage before.
void Converter::chain(std::size_t position, Fix& fix) {
  Fix* before = std::exchange(latest_[position], &fix);
  if (before == nullptr) return;
  fix.follows(*before);
  // As in the proof, an object that a patch holds back does not stop at a version in between.
  if (items_[position].role == ConversionItem::Role::Manifest && !items_[position].uses.empty())
    before->needs(fix);
}

/// A class's patch that loses its last definition goes too.
void Converter::drop_emptied_class_patches(const std::vector<std::size_t>& converted,
                                           DiagnosticSink& report) {
  std::map<std::pair<std::size_t, Span>, std::vector<std::size_t>> removed_by_list;
  for (const std::size_t i : converted) {
    const Node& definition = *items_[i].node;
    const Edit& last = latest_[i]->edits.back();
    if (items_[i].holder != npos && last.op == Edit::Op::Remove && last.node == &definition)
      removed_by_list[{items_[i].holder, definition.parent->span}].push_back(i);
  }
  for (const auto& [list, removed] : removed_by_list) {
    const Node& definitions = *items_[removed.front()].node->parent;
    if (definitions.key() != "definitions" || removed.size() < definitions.size()) continue;
    const Node& patch = *definitions.parent;
    const Fix& cause = *latest_[removed.front()];
    Fix& fix = report.add({cause.rule});
    fix.detail(locate(patch), "this patch has no operation left");
    fix.edits.remove(patch.parent->size() == 1 ? *patch.parent : patch);
    fix.edits.back().stage = cause.edits.back().stage;
    for (const std::size_t i : removed) fix.link(*latest_[i]);
  }
}

/// Reports why a person has to convert the item. Its set stays as it is, and so does its holder.
void Converter::block(std::size_t position, StageFixes& fixes) {
  ConversionItem& item = items_[position];
  move_all(attempts_[position].problems, fixes.report.diagnostics);
  Fix& blocked = fixes.report.add(
      {.blocker =
           fmt::format("it has to change together with what is reported in {}", item.file->path()),
       .is_blocker_reported = item.file->is_in_scope()});
  fixes.of_set(position).needs(blocked);
  if (item.holder != npos) fixes.of_set(item.holder).needs(blocked);
  item.is_stuck = item.is_object() || item.role == ConversionItem::Role::PatchPaths;
  latest_[position] = &blocked;
}

/// A reference changes together with the object that it names, or else with the one that it is
/// written in. If only the latter is withheld, the reference stays and its object converts.
void Converter::link_fix(std::size_t position, StageFixes& fixes) {
  ConversionItem& item = items_[position];
  Fix& fix = *latest_[position];
  Fix& set = fixes.of_set(position);
  Fix* holder = fix_of_holder(position, fixes);
  // What a risky reference names waits with it, so that one run with --unsafe converts both.
  if (holder == nullptr || holder == &set || !item.risk.empty()) {
    if (holder != nullptr && holder != &set) fix.needs(*holder);
    fix.link(set);
  } else {
    fix.follows(set);
    fix.needs(*holder);
    if (set.edits.empty()) fix.follows(*holder);
  }
  if (item.role != ConversionItem::Role::PatchPaths) advance(item, *attempts_[position].conversion);
}

/// The fix of the nearest item around this one. There is none if the catalog only reports that
/// item's kind, so the references in such an object still change.
Fix* Converter::fix_of_holder(std::size_t position, StageFixes& fixes) const {
  for (std::size_t holder = items_[position].holder; holder != npos;
       holder = items_[holder].holder) {
    const Conversion* conversion = attempts_[holder].conversion;
    if (conversion != nullptr && !conversion->converts()) return nullptr;
    if (Fix* fix = fixes.find(holder) != nullptr ? fixes.find(holder) : latest_[holder]) return fix;
  }
  return nullptr;
}

}  // namespace migrate
