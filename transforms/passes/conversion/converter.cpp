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
bool needs_other_files(const Part& part) {
  return part.role == Part::Role::MergePatch || part.role >= Part::Role::Aim;
}

Attempt attempt_unreadable(const Stage& stage, std::size_t position) {
  Attempt attempt;
  for (const std::size_t target : stage.targets_of(position)) {
    const Conversion* conversion = (*stage.attempts)[target].conversion;
    if (conversion == nullptr || !attempt.problems.empty()) continue;
    attempt.problems.push_back(
        {conversion->rule, Level::Manual, (*stage.parts)[position].where(),
         "this patch does not parse, so it cannot follow its target to a new version"});
  }
  return attempt;
}

}  // namespace

Converter::Converter(Conversions& shared, const Batch& batch)
    : shared_(shared),
      batch_(batch),
      parts_(shared.parts),
      attempts_(batch),
      done_(batch),
      inner_(batch),
      changes_(batch) {}

void Converter::run(Report& report) && {
  for (std::size_t number = 0; number < shared_.table.stages(); ++number) {
    for (const std::size_t i : batch_.members) {
      if (number == 1 && parts_[i].holder != npos) inner_[parts_[i].holder].push_back(i);
    }
    const Stage stage{number, &shared_.table, &shared_.names, &parts_, &done_, &inner_, &attempts_};
    attempt_all(stage);
    drop_dissolved_references(stage);
    PartSets sets = join_links();
    settle(sets, judge(sets), report);
  }
  propose(report);
}

/// An object comes first in its change, ahead of the references to it.
void Converter::propose(Report& report) {
  PerPart<Proposal*> proposal_of(batch_);
  for (const bool manifests : {true, false}) {
    for (const std::size_t i : batch_.members) {
      if (done_[i].edits.empty() || (parts_[i].role == Part::Role::Manifest) != manifests) continue;
      Proposal*& proposal = proposal_of[changes_.group_of(i)];
      if (proposal == nullptr) proposal = &report.proposals.emplace_back();
      absorb(*proposal, done_[i]);
    }
  }
}

void Converter::attempt_all(const Stage& stage) {
  const std::vector<std::size_t>& members = batch_.members;
  std::vector<std::size_t> file_starts;
  std::size_t rest = 0;
  for (; rest < members.size() && members[rest] < shared_.parts.in_file_order(); ++rest) {
    if (rest == 0 || parts_[members[rest]].file != parts_[members[rest - 1]].file)
      file_starts.push_back(rest);
  }
  file_starts.push_back(rest);
  const auto attempt_between = [&](std::size_t first, std::size_t end, bool later) {
    for (const std::size_t i : std::span(members).subspan(first, end - first)) {
      if (needs_other_files(parts_[i]) == later) attempts_[i] = attempt(stage, i);
    }
  };
  // Kustomize can tie a whole repository into one batch, which then takes further threads.
  parallel_in_runs(file_starts.size() - 1, 256, [&](std::size_t file) {
    attempt_between(file_starts[file], file_starts[file + 1], false);
  });
  attempt_between(rest, members.size(), false);
  attempt_between(0, members.size(), true);
}

Attempt Converter::attempt(const Stage& stage, std::size_t position) const {
  const Part& part = parts_[position];
  if (part.is_stuck || part.role == Part::Role::Set) return {};
  if (part.role == Part::Role::Unreadable) return attempt_unreadable(stage, position);
  const auto way = part.role == Part::Role::Aim ? attempt_aim : attempt_version;
  Attempt attempt = (part.is_object() ? attempt_object : way)(stage, position);
  if (attempt.proposal.edits.empty()) return attempt;
  if (part.is_aimed_abroad && attempt.problems.empty()) {
    attempt.problems.push_back(
        {attempt.proposal.rule, Level::Manual, part.where(),
         "this is aimed at a base in another repository; change it together with the "
         "base's revision, or kustomize drops the patch"});
  }
  if (attempt.proposal.risk.empty()) attempt.proposal.risk = shared_.risk_of(part);
  return attempt;
}

/// A reference that its holder's steps strip of its version has none to change.
void Converter::drop_dissolved_references(const Stage& stage) {
  for (const std::size_t i : batch_.members) {
    const Part& part = parts_[i];
    if (part.holder == npos || part.api_version == nullptr || attempts_[i].is_idle()) continue;
    const Edits& edits = (*stage.attempts)[part.holder].proposal.edits;
    const auto dissolves = [&](const Edit& edit) {
      return edit.node == part.api_version && edit.op != Edit::Op::Set;
    };
    if (std::any_of(edits.begin(), edits.end(), dissolves)) attempts_[i] = {};
  }
}

PartSets Converter::join_links() const {
  PartSets sets(batch_);
  PerPart<char> is_followed(batch_);
  std::vector<std::size_t> pending;
  for (const std::size_t i : batch_.members) {
    if (!attempts_[i].is_idle()) pending.push_back(i);
  }
  while (!pending.empty()) {
    const std::size_t part = pending.back();
    pending.pop_back();
    if (std::exchange(is_followed[part], 1) != 0) continue;
    for (const std::size_t link : parts_[part].links) {
      sets.join(part, link);
      pending.push_back(link);
    }
  }
  return sets;
}

PerPart<Converter::Standing> Converter::judge(PartSets& sets) {
  PerPart<Standing> standings(batch_);
  for (const std::size_t i : batch_.members) {
    const Part& part = parts_[i];
    Standing& standing = standings[sets.group_of(i)];
    if (part.role == Part::Role::Manifest && !attempts_[i].is_idle()) standing.manifest = i;
    if (attempts_[i].problems.empty() && !part.is_stuck) continue;
    standing.culprit = std::min(standing.culprit, i);
    // A class whose patch is reported stays whole.
    if (part.holder != npos) {
      std::size_t& culprit = standings[sets.group_of(part.holder)].culprit;
      culprit = std::min(culprit, i);
    }
  }
  for (const std::size_t i : batch_.members) {
    const Proposal& proposal = attempts_[i].proposal;
    if (proposal.edits.empty() || is_held_by_holder(i, sets, standings)) continue;
    standings[sets.group_of(i)].is_doubtful |=
        !parts_[i].file->is_writable() ||
        (!proposal.risk.empty() && shared_.unsafe != Unsafe::Apply);
  }
  return standings;
}

/// An object that only a person can convert is not held: the references in it still change.
bool Converter::is_held_by_holder(std::size_t position, PartSets& sets,
                                  const PerPart<Standing>& standings) const {
  for (std::size_t holder = parts_[position].holder; holder != npos;
       holder = parts_[holder].holder) {
    const Conversion* conversion = attempts_[holder].conversion;
    if (conversion != nullptr && !conversion->converts()) return false;
    if (standings[sets.group_of(holder)].culprit != npos) return true;
  }
  return false;
}

void Converter::settle(PartSets& sets, const PerPart<Standing>& standings, Report& report) {
  for (const std::size_t i : batch_.members) {
    Attempt& attempt = attempts_[i];
    Part& part = parts_[i];
    move_all(attempt.asides, report.remarks);
    if (attempt.is_idle()) continue;
    const std::size_t set = sets.group_of(i);
    const Standing& standing = standings[set];
    if (standing.culprit != npos || is_held_by_holder(i, sets, standings)) {
      part.is_stuck = part.is_object() || part.role == Part::Role::Aim;
      if (attempt.problems.empty() && part.is_object()) {
        report.manual(
            *attempt.proposal.rule, part.where(),
            fmt::format(
                "{} stays at {}, because it has to move together with what is reported in {}",
                part.kind, part.api.version, parts_[standing.culprit].file->path()));
      }
      move_all(attempt.problems, report.remarks);
      continue;
    }
    // A reference goes with the object that it names. Where that is not at hand, or the object
    // around the reference may yet be withheld, it goes with the latter.
    const auto leader = [&](std::size_t of) {
      return standings[of].manifest == npos ? of : standings[of].manifest;
    };
    const bool is_alone = standing.manifest == npos;
    const std::size_t outer = part.holder == npos ? set : sets.group_of(part.holder);
    const bool joins_holder = is_alone || standings[outer].is_doubtful;
    if (joins_holder && (standing.is_doubtful || is_alone))
      changes_.join(leader(set), leader(outer));
    accept(i, leader(joins_holder ? outer : set));
  }
}

void Converter::accept(std::size_t position, std::size_t with) {
  Attempt& attempt = attempts_[position];
  Part& part = parts_[position];
  changes_.join(position, with);
  if (part.role != Part::Role::Aim) {
    if (!part.api.group.empty()) part.api.group = attempt.conversion->to.group;
    if (!part.api.version.empty()) part.api.version = attempt.conversion->to.version;
  }
  absorb(done_[position], attempt.proposal);
}

}  // namespace migrate
