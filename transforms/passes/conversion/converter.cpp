#include "transforms/passes/conversion/converter.hpp"

#include <fmt/format.h>

#include <algorithm>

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

Converter::Converter(const Index& index, const ConversionTable& table, Unsafe unsafe,
                     std::function<std::string_view(const Part&)> risk_of)
    : table_(table),
      unsafe_(unsafe),
      risk_of_(std::move(risk_of)),
      found_(find_parts(index, table)),
      parts_(found_.all),
      names_(parts_),
      attempts_(parts_.size()),
      done_(parts_.size()),
      is_stuck_(parts_.size()),
      changes_(parts_.size()) {}

void Converter::run(Report& report) && {
  for (std::size_t number = 0; number < table_.stages(); ++number) {
    if (number == 1) {
      inner_.resize(parts_.size());
      for (std::size_t i = 0; i < parts_.size(); ++i) {
        if (parts_[i].holder != npos) inner_[parts_[i].holder].push_back(i);
      }
    }
    const Stage stage{number, &table_, &names_, &parts_, &done_, &inner_, &attempts_};
    attempt_all(stage);
    drop_dissolved_references(stage);
    DisjointSets sets = join_links();
    settle(sets, judge(sets), report);
  }
  warn(report);
  attempts_ = std::vector<Attempt>();

  // An object comes first in its change, ahead of the references to it.
  std::vector<Proposal*> proposal_of(parts_.size());
  for (const bool manifests : {true, false}) {
    for (std::size_t i = 0; i < parts_.size(); ++i) {
      if (done_[i].edits.empty() || (parts_[i].role == Part::Role::Manifest) != manifests) continue;
      Proposal*& proposal = proposal_of[changes_.group_of(i)];
      if (proposal == nullptr) proposal = &report.proposals.emplace_back();
      absorb(*proposal, done_[i]);
    }
  }
}

void Converter::attempt_all(const Stage& stage) {
  const std::vector<std::size_t>& starts = found_.starts;
  parallel_in_runs(starts.size() - 1, 8, [&](std::size_t file) {
    for (std::size_t i = starts[file]; i < starts[file + 1]; ++i) {
      if (!needs_other_files(parts_[i])) attempts_[i] = attempt(stage, i);
    }
  });
  for (const bool later : {false, true}) {
    for (std::size_t i = later ? 0 : starts.back(); i < parts_.size(); ++i) {
      if (needs_other_files(parts_[i]) == later) attempts_[i] = attempt(stage, i);
    }
  }
}

Attempt Converter::attempt(const Stage& stage, std::size_t position) const {
  const Part& part = parts_[position];
  if (is_stuck_[position] || part.role == Part::Role::Set) return {};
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
  if (attempt.proposal.risk.empty()) attempt.proposal.risk = risk_of_(part);
  return attempt;
}

/// A reference that its holder's steps strip of its version has none to change.
void Converter::drop_dissolved_references(const Stage& stage) {
  for (std::size_t i = 0; i < parts_.size(); ++i) {
    const Part& part = parts_[i];
    if (part.holder == npos || part.api_version == nullptr || attempts_[i].is_idle()) continue;
    const Edits& edits = (*stage.attempts)[part.holder].proposal.edits;
    const auto dissolves = [&](const Edit& edit) {
      return edit.node == part.api_version && edit.op != Edit::Op::Set;
    };
    if (std::any_of(edits.begin(), edits.end(), dissolves)) attempts_[i] = {};
  }
}

DisjointSets Converter::join_links() const {
  DisjointSets sets(parts_.size());
  std::vector<bool> is_followed(parts_.size());
  std::vector<std::size_t> pending;
  for (std::size_t i = 0; i < parts_.size(); ++i) {
    if (!attempts_[i].is_idle()) pending.push_back(i);
  }
  while (!pending.empty()) {
    const std::size_t part = pending.back();
    pending.pop_back();
    if (is_followed[part]) continue;
    is_followed[part] = true;
    for (const std::size_t link : parts_[part].links) {
      sets.join(part, link);
      pending.push_back(link);
    }
  }
  return sets;
}

std::vector<Converter::Standing> Converter::judge(DisjointSets& sets) {
  std::vector<Standing> standings(parts_.size());
  for (std::size_t i = 0; i < parts_.size(); ++i) {
    const Part& part = parts_[i];
    Standing& standing = standings[sets.group_of(i)];
    if (part.role == Part::Role::Manifest && !attempts_[i].is_idle()) standing.manifest = i;
    if (attempts_[i].problems.empty() && !is_stuck_[i]) continue;
    standing.culprit = std::min(standing.culprit, i);
    // A class whose patch is reported stays whole.
    if (part.holder != npos) {
      std::size_t& culprit = standings[sets.group_of(part.holder)].culprit;
      culprit = std::min(culprit, i);
    }
  }
  for (std::size_t i = 0; i < parts_.size(); ++i) {
    const Proposal& proposal = attempts_[i].proposal;
    if (proposal.edits.empty() || is_held_by_holder(i, sets, standings)) continue;
    standings[sets.group_of(i)].is_doubtful |=
        !parts_[i].file->is_writable() || (!proposal.risk.empty() && unsafe_ != Unsafe::Apply);
  }
  return standings;
}

/// An object that only a person can convert is not held: the references in it still change.
bool Converter::is_held_by_holder(std::size_t position, DisjointSets& sets,
                                  const std::vector<Standing>& standings) const {
  for (std::size_t holder = parts_[position].holder; holder != npos;
       holder = parts_[holder].holder) {
    const Conversion* conversion = attempts_[holder].conversion;
    if (conversion != nullptr && !conversion->converts()) return false;
    if (standings[sets.group_of(holder)].culprit != npos) return true;
  }
  return false;
}

void Converter::settle(DisjointSets& sets, const std::vector<Standing>& standings, Report& report) {
  for (std::size_t i = 0; i < parts_.size(); ++i) {
    Attempt& attempt = attempts_[i];
    const Part& part = parts_[i];
    move_all(attempt.asides, report.remarks);
    if (attempt.is_idle()) continue;
    const std::size_t set = sets.group_of(i);
    const Standing& standing = standings[set];
    if (standing.culprit != npos || is_held_by_holder(i, sets, standings)) {
      is_stuck_[i] = part.is_object() || part.role == Part::Role::Aim;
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

void Converter::warn(Report& report) const {
  std::vector<const Conversion*> said;
  for (std::size_t i = 0; i < parts_.size(); ++i) {
    const Part& part = parts_[i];
    const bool is_policy = part.role == Part::Role::Selector && part.node->parent != nullptr &&
                           part.node->parent->key() == "resourceSelectors";
    if ((!part.is_object() && !is_policy) || !part.file->is_in_scope() || is_stuck_[i]) continue;
    for (const Conversion& entry : table_.of_kind(part.kind)) {
      if (entry.warning.empty() || entry.warns_selectors != is_policy || has(said, &entry) ||
          entry.from.group != part.api.group || entry.from.version != part.api.version) {
        continue;
      }
      said.push_back(&entry);
      report.note_once(*entry.rule, part.where(), std::string(entry.warning));
    }
  }
}

}  // namespace migrate
