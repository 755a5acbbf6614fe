#include "transforms/passes/conversion/stage.hpp"

#include <fmt/compile.h>
#include <fmt/format.h>

#include <algorithm>
#include <unordered_set>

#include "transforms/core/move_all.hpp"
#include "transforms/edit/render/render.hpp"
#include "transforms/passes/fields/step_run.hpp"
#include "transforms/syntax/tree/template_actions.hpp"
#include "transforms/views/builds/selector.hpp"

namespace migrate {
namespace {

void set_version(const Part& part, const Conversion& conversion, Attempt& attempt) {
  Edits& edits = attempt.proposal.edits;
  const Node& map = *part.node;
  if (part.api_version != nullptr) {
    edits.set(*part.api_version, conversion.api_version);
  } else {
    if (map["version"]) edits.set(map["version"], conversion.to.version);
    if (map["group"] && conversion.changes_group()) edits.set(map["group"], conversion.to.group);
  }
  if (edits.empty()) return;
  for (Edit& edit : edits) edit.stage = static_cast<std::uint8_t>(conversion.stage);
  attempt.proposal.rule = conversion.rule;
  std::string_view what =
      part.role == Part::Role::Selector ? "the selector for " : "the reference to ";
  if (part.is_object()) what = "";
  attempt.proposal.also_at(
      part.where(),
      fmt::format(
          FMT_COMPILE("{}{} moves from {} to {}"), what, part.kind.view(), conversion.from.version,
          conversion.changes_group() ? conversion.api_version.view() : conversion.to.version));
  if (conversion.changes_group()) {
    attempt.proposal.risk =
        "a new API group makes a new object, and a GitOps controller would prune the old one";
  }
}

/// Lines that a variable supplies at the margin could hold anything.
void note_unseen_lines(const Part& part, Proposal& proposal) {
  const Region& region = *part.node->region;
  if (!part.node->maybe_unseen) return;
  const std::size_t end =
      std::min(region.text.find("\n---", part.node->span.end), region.text.size());
  for (const Action& action : actions_in(region, {part.node->span.begin, end})) {
    if (action.role == Action::Role::Lines && region.text[action.span.begin] == '$') {
      proposal.note(
          locate(region, action.span),
          "the lines that this variable supplies cannot be seen; check them for fields that moved");
    }
  }
}

void take_remarks(StepRun& run, Attempt& attempt) {
  attempt.proposal.remarks.reserve(attempt.proposal.remarks.size() + run.remarks().size());
  for (const Remark& remark : run.remarks()) {
    (remark.level == Level::Manual ? attempt.problems : attempt.proposal.remarks).push_back(remark);
  }
  attempt.asides = std::move(run.warnings());
  if (!run.risk().empty()) attempt.proposal.risk = run.risk();
  move_all(run.edits(), attempt.proposal.edits);
}

void run_steps(const Stage& stage, std::size_t position, Attempt& attempt) {
  const Part& part = (*stage.parts)[position];
  const Conversion& conversion = *attempt.conversion;
  StepRun::Settings settings{.is_strict = conversion.is_strict,
                             .stage = static_cast<std::uint8_t>(stage.number),
                             .relatives = [&stage, position](std::string_view name) {
                               return stage.names->relatives(position, name);
                             }};
  if (part.role == Part::Role::MergePatch) {
    settings.subject = StepRun::Subject::MergePatch;
    settings.base_lacks = [&](const FieldPath& path) {
      const std::vector<std::size_t> bases = stage.targets_of(position);
      return !bases.empty() && std::all_of(bases.begin(), bases.end(), [&](std::size_t base) {
        const Draft draft = stage.draft_after(base);
        return FieldFinder{&draft}.find(*(*stage.parts)[base].node, path).empty();
      });
    };
  }
  Draft draft = stage.draft_before(position);
  StepRun run(*conversion.rule, std::move(settings), draft);
  for (const Steps& steps : conversion.steps) run.run(steps, *part.node);
  take_remarks(run, attempt);
  if (!attempt.problems.empty()) return;

  std::vector<const Edit*> edits;
  for (const Edit& edit : (*stage.done)[position].edits) edits.push_back(&edit);
  for (const Edit& edit : attempt.proposal.edits) edits.push_back(&edit);
  if (const std::string obstacle = obstacle_to(std::move(edits)); !obstacle.empty()) {
    attempt.problems.push_back(
        {conversion.rule, Level::Manual, part.where(),
         fmt::format("{} cannot be converted whole, because {}", part.kind, obstacle)});
  }
}

/// A selector that matches by pattern, or leaves the kind out, may be meant for kinds that stay.
void check_loose_selector(const Stage& stage, std::size_t position, Attempt& attempt) {
  const Part& part = (*stage.parts)[position];
  const Conversion* conversion =
      part.api.version.empty() ? nullptr : stage.table->find_any(part.api, stage.number);
  const std::vector<std::size_t> targets = stage.targets_of(position);
  const auto converts = [&](std::size_t target) {
    return stage.table->find((*stage.parts)[target].api, (*stage.parts)[target].kind,
                             stage.number) != nullptr;
  };
  const bool is_ours = targets.empty() ? !part.api.group.empty()
                                       : std::any_of(targets.begin(), targets.end(), converts);
  if (conversion == nullptr || !is_ours) return;
  attempt.problems.push_back(
      {conversion->rule, Level::Manual, part.where(),
       "this target names an old version but no single kind, so it would silently stop "
       "matching; name one kind for each target, or leave the version out"});
}

}  // namespace

Draft Stage::draft_before(std::size_t part) const {
  Draft draft;
  for (const Edit& edit : (*done)[part].edits) draft.apply(edit);
  for (const std::size_t reference : (*inner)[part]) {
    for (const Edit& edit : (*done)[reference].edits) draft.apply(edit);
  }
  return draft;
}

Draft Stage::draft_after(std::size_t part) const {
  Draft draft = draft_before(part);
  for (const Edit& edit : (*attempts)[part].proposal.edits) draft.apply(edit);
  return draft;
}

std::vector<std::size_t> Stage::targets_of(std::size_t part) const {
  std::vector<std::size_t> targets;
  std::vector<std::size_t> pending = {part};
  std::unordered_set<std::size_t> seen;
  while (!pending.empty()) {
    const std::size_t next = pending.back();
    pending.pop_back();
    for (const std::size_t link : (*parts)[next].links) {
      if (seen.insert(link).second)
        ((*parts)[link].role == Part::Role::Manifest ? targets : pending).push_back(link);
    }
  }
  return targets;
}

Attempt attempt_object(const Stage& stage, std::size_t position) {
  const Part& part = (*stage.parts)[position];
  Attempt attempt{stage.table->find(part.api, part.kind, stage.number)};
  if (attempt.conversion == nullptr || part.api.group.empty()) return {};
  const Conversion& conversion = *attempt.conversion;
  if (!conversion.converts()) {
    attempt.problems.push_back(
        {conversion.rule, Level::Manual, part.where(),
         fmt::format("{} {}: {}", part.kind, part.api.version, conversion.report)});
    return attempt;
  }
  set_version(part, conversion, attempt);
  if (conversion.changes_group()) {
    attempt.proposal.note(part.where(),
                          fmt::format("in its new group this {} is a new object; the old one "
                                      "has to be adopted or removed by hand",
                                      part.kind));
  }
  note_unseen_lines(part, attempt.proposal);
  if (conversion.steps.empty()) return attempt;
  if (part.shares_its_map) {
    attempt.problems.push_back(
        {conversion.rule, Level::Manual, part.where(),
         "a template chooses among several objects in this document, so their fields "
         "cannot be told apart; start each with its own ---"});
  } else {
    run_steps(stage, position, attempt);
  }
  return attempt;
}

Attempt attempt_version(const Stage& stage, std::size_t position) {
  const Part& part = (*stage.parts)[position];
  Attempt attempt;
  if (part.kind.empty() || is_pattern(part.kind) || is_pattern(part.api.group) ||
      is_pattern(part.api.version)) {
    check_loose_selector(stage, position, attempt);
    return attempt;
  }
  attempt.conversion = stage.table->find(part.api, part.kind, stage.number);
  if (attempt.conversion == nullptr || (part.api.group.empty() && part.api.version.empty()))
    return {};
  const Conversion& conversion = *attempt.conversion;
  if (!conversion.converts()) {
    // The object itself is reported, if it is in the repository.
    if (part.links.empty() && !part.api.version.empty()) {
      attempt.asides.push_back({conversion.rule, Level::Manual, part.where(),
                                fmt::format("this refers to {} {}: {}", part.kind, part.api.version,
                                            conversion.report)});
    }
  } else if (part.role == Part::Role::Owner && conversion.changes_group()) {
    attempt.asides.push_back(
        {conversion.rule, Level::Manual, part.where(),
         "this owner moves to another API group, where it has another uid; remove the "
         "owner reference and let the controller write it again"});
  } else {
    set_version(part, conversion, attempt);
  }
  return attempt;
}

}  // namespace migrate
