#include "transforms/passes/conversion/converter.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <span>
#include <utility>

#include "transforms/core/move_all.hpp"
#include "transforms/core/parallel.hpp"

namespace migrate {
namespace {

/// Patches look at their targets, which lie in other files and must be done first.
bool needs_other_files(const ConversionItem& item) {
  return item.role == ConversionItem::Role::MergePatch ||
         item.role >= ConversionItem::Role::PatchPaths;
}

StageResult attempt_unreadable(const Stage& stage, std::size_t position) {
  StageResult attempt;
  for (const std::size_t target : stage.targets_of(position)) {
    const Conversion* conversion = (*stage.attempts)[target].conversion;
    if (conversion == nullptr || !attempt.problems.empty()) continue;
    attempt.problems.push_back(
        {conversion->rule, Level::Manual, (*stage.items)[position].where(),
         "this patch does not parse, so it cannot follow its target to a new version"});
  }
  return attempt;
}

}  // namespace

Converter::Converter(Conversions& shared, const Batch& batch)
    : shared_(shared),
      batch_(batch),
      items_(shared.items),
      attempts_(batch),
      done_(batch),
      inner_(batch),
      changes_(batch) {}

void Converter::run(DiagnosticSink& report) && {
  for (std::size_t number = 0; number < shared_.table.stages(); ++number) {
    for (const std::size_t i : batch_.members) {
      if (number == 1 && items_[i].holder != npos) inner_[items_[i].holder].push_back(i);
    }
    const Stage stage{number, &shared_.table, &shared_.names, &items_, &done_, &inner_, &attempts_};
    attempt_all(stage);
    drop_dissolved_references(stage);
    ItemSets sets = join_links();
    settle(sets, judge(sets), report);
  }
  propose(report);
}

/// An object comes first in its change, ahead of the references to it.
void Converter::propose(DiagnosticSink& report) {
  PerItem<Fix*> fix_of(batch_);
  for (const bool manifests : {true, false}) {
    for (const std::size_t i : batch_.members) {
      if (done_[i].edits.empty() || (items_[i].role == ConversionItem::Role::Manifest) != manifests)
        continue;
      Fix*& fix = fix_of[changes_.group_of(i)];
      if (fix == nullptr) fix = &report.fixes.emplace_back();
      absorb(*fix, done_[i]);
    }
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
  if (item.role == ConversionItem::Role::Unreadable) return attempt_unreadable(stage, position);
  const auto way = item.role == ConversionItem::Role::PatchPaths ? attempt_paths : attempt_version;
  StageResult attempt = (item.is_object() ? attempt_object : way)(stage, position);
  if (attempt.fix.edits.empty()) return attempt;
  if (item.targets_remote_base && attempt.problems.empty()) {
    attempt.problems.push_back(
        {attempt.fix.rule, Level::Manual, item.where(),
         "this is aimed at a base in another repository; change it together with the "
         "base's revision, or kustomize drops the patch"});
  }
  if (attempt.fix.risk.empty()) attempt.fix.risk = shared_.risk_of(item);
  return attempt;
}

/// A reference that its holder's steps strip of its version has none to change.
void Converter::drop_dissolved_references(const Stage& stage) {
  for (const std::size_t i : batch_.members) {
    const ConversionItem& item = items_[i];
    if (item.holder == npos || item.api_version == nullptr || attempts_[i].is_idle()) continue;
    const Edits& edits = (*stage.attempts)[item.holder].fix.edits;
    const auto dissolves = [&](const Edit& edit) {
      return edit.node == item.api_version && edit.op != Edit::Op::Set;
    };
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

PerItem<Converter::GroupStatus> Converter::judge(ItemSets& sets) {
  PerItem<GroupStatus> statuses(batch_);
  for (const std::size_t i : batch_.members) {
    const ConversionItem& item = items_[i];
    GroupStatus& status = statuses[sets.group_of(i)];
    if (item.role == ConversionItem::Role::Manifest && !attempts_[i].is_idle()) status.manifest = i;
    if (attempts_[i].problems.empty() && !item.is_stuck) continue;
    status.culprit = std::min(status.culprit, i);
    // A class whose patch is reported stays whole.
    if (item.holder != npos) {
      std::size_t& culprit = statuses[sets.group_of(item.holder)].culprit;
      culprit = std::min(culprit, i);
    }
  }
  for (const std::size_t i : batch_.members) {
    const Fix& fix = attempts_[i].fix;
    if (fix.edits.empty() || is_held_by_holder(i, sets, statuses)) continue;
    statuses[sets.group_of(i)].is_doubtful |=
        !items_[i].file->is_writable() || (!fix.risk.empty() && shared_.unsafe != Unsafe::Apply);
  }
  return statuses;
}

/// An object that only a person can convert is not held: the references in it still change.
bool Converter::is_held_by_holder(std::size_t position, ItemSets& sets,
                                  const PerItem<GroupStatus>& statuses) const {
  for (std::size_t holder = items_[position].holder; holder != npos;
       holder = items_[holder].holder) {
    const Conversion* conversion = attempts_[holder].conversion;
    if (conversion != nullptr && !conversion->converts()) return false;
    if (statuses[sets.group_of(holder)].culprit != npos) return true;
  }
  return false;
}

void Converter::settle(ItemSets& sets, const PerItem<GroupStatus>& statuses,
                       DiagnosticSink& report) {
  for (const std::size_t i : batch_.members) {
    StageResult& attempt = attempts_[i];
    ConversionItem& item = items_[i];
    move_all(attempt.warnings, report.diagnostics);
    if (attempt.is_idle()) continue;
    const std::size_t set = sets.group_of(i);
    const GroupStatus& status = statuses[set];
    if (status.culprit != npos || is_held_by_holder(i, sets, statuses)) {
      item.is_stuck = item.is_object() || item.role == ConversionItem::Role::PatchPaths;
      if (attempt.problems.empty() && item.is_object()) {
        report.manual(
            *attempt.fix.rule, item.where(),
            fmt::format(
                "{} stays at {}, because it has to move together with what is reported in {}",
                item.kind, item.api.version, items_[status.culprit].file->path()));
      }
      move_all(attempt.problems, report.diagnostics);
      continue;
    }
    // A reference goes with the object that it names. Where that is not at hand, or the object
    // around the reference may yet be withheld, it goes with the latter.
    const auto leader = [&](std::size_t of) {
      return statuses[of].manifest == npos ? of : statuses[of].manifest;
    };
    const bool is_alone = status.manifest == npos;
    const std::size_t outer = item.holder == npos ? set : sets.group_of(item.holder);
    const bool joins_holder = is_alone || statuses[outer].is_doubtful;
    if (joins_holder && (status.is_doubtful || is_alone)) changes_.join(leader(set), leader(outer));
    accept(i, leader(joins_holder ? outer : set));
  }
}

void Converter::accept(std::size_t position, std::size_t with) {
  StageResult& attempt = attempts_[position];
  ConversionItem& item = items_[position];
  changes_.join(position, with);
  if (item.role != ConversionItem::Role::PatchPaths) {
    if (!item.api.group.empty()) item.api.group = attempt.conversion->to.group;
    if (!item.api.version.empty()) item.api.version = attempt.conversion->to.version;
  }
  absorb(done_[position], attempt.fix);
}

}  // namespace migrate
