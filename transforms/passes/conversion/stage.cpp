#include "transforms/passes/conversion/stage.hpp"

#include <fmt/compile.h>
#include <fmt/format.h>

#include <algorithm>
#include <unordered_set>

#include "transforms/core/move_all.hpp"
#include "transforms/edit/render/render.hpp"
#include "transforms/passes/conversion/build_patches.hpp"
#include "transforms/passes/conversion/patch_simulation.hpp"
#include "transforms/passes/fields/step_run.hpp"
#include "transforms/passes/templates/chart_fixes.hpp"
#include "transforms/syntax/tree/template_actions.hpp"
#include "transforms/views/builds/selector.hpp"

namespace migrate {
namespace {

void set_version(const ConversionItem& item, const Conversion& conversion, StageResult& attempt) {
  Edits& edits = attempt.fix.edits;
  const Node& map = *item.node;
  if (item.api_version != nullptr) {
    edits.set(*item.api_version, conversion.api_version);
  } else if (!item.is_object()) {
    if (const Node& version = map.in_any_case("version")) edits.set(version, conversion.to.version);
    if (const Node& group = map.in_any_case("group"); group && conversion.changes_group())
      edits.set(group, conversion.to.group);
  }
  attempt.fix.rule = conversion.rule;
  if (edits.empty()) return;
  for (Edit& edit : edits) edit.stage = static_cast<std::uint8_t>(conversion.stage);
  std::string_view what =
      item.role == ConversionItem::Role::Selector ? "the selector for " : "the reference to ";
  if (item.is_object()) what = "";
  attempt.fix.also_at(
      item.where(),
      fmt::format(
          FMT_COMPILE("{}{} moves from {} to {}"), what, item.kind.view(), conversion.from.version,
          conversion.changes_group() ? conversion.api_version.view() : conversion.to.version));
  attempt.fix.diagnostics.back().is_detail = !item.is_object();
  if (conversion.changes_group()) {
    attempt.fix.risk =
        "a new API group makes a new object, and a GitOps controller would prune the old one";
  }
}

/// Lines that a variable supplies at the margin could hold anything.
void note_unseen_lines(const ConversionItem& item, Fix& fix) {
  const Region& region = *item.node->region;
  if (!item.node->maybe_template_filled) return;
  const std::size_t end = document_end(region.text, item.node->span.end);
  for (const Action& action : actions_in(region, {item.node->span.begin, end})) {
    if (action.role == Action::Role::Lines && region.text[action.span.begin] == '$') {
      fix.note(
          locate(region, action.span),
          "the lines that this variable supplies cannot be seen; check them for fields that moved");
    }
  }
}

void take_diagnostics(StepRun& run, StageResult& attempt) {
  attempt.fix.diagnostics.reserve(attempt.fix.diagnostics.size() + run.diagnostics().size());
  for (const Diagnostic& diagnostic : run.diagnostics()) {
    (diagnostic.level == Level::Manual ? attempt.problems : attempt.fix.diagnostics)
        .push_back(diagnostic);
  }
  attempt.warnings = std::move(run.warnings());
  if (!run.risk().empty()) attempt.fix.risk = run.risk();
  attempt.fix.required = run.required();
  move_all(run.edits(), attempt.fix.edits);
}

/// Changes the converted merge patch until it gives, in every build, the converted result of the
/// old one.
void complete_merge_patch(const Stage& stage, std::size_t position,
                          const PatchSimulation::Result& simulated, Draft& draft,
                          StageResult& attempt) {
  const ConversionItem& item = (*stage.items)[position];
  const auto refuse = [&](Interned why) {
    attempt.problems.push_back({attempt.conversion->rule, Level::Manual, item.where(), why});
  };
  if (!attempt.conversion->changes_group()) attempt.fix.risk = simulated.risk;
  if (!simulated.problem.empty()) {
    if (attempt.problems.empty()) refuse("in the patched object, " + simulated.problem);
    return;
  }
  // The steps saw the patch alone, and the simulation has seen it with its base.
  if (!simulated.whole.empty()) attempt.problems.clear();
  const Json patch = merge_patch_data(*item.node, draft);
  std::optional<Json> solution = solve_merge_patch(patch, simulated.whole);
  if (solution == patch) return;
  Json header = to_json(*item.node, draft);
  for (const auto& entry : patch.items()) header.erase(entry.key());
  BuildPatches builds(stage, simulated, *attempt.conversion);
  if (!solution) solution = builds.share_merge_patch(patch);
  if (solution) solution->update(header);
  if (!solution ||
      !JsonWriter(draft, attempt.fix.edits, stage.number).write(*item.node, *solution)) {
    refuse(
        fmt::format("in {} a list of this patch replaces the list of its base, and the builds that "
                    "use the patch need different lists; give each build its own patch",
                    attempt.conversion->to.version));
    return;
  }
  attempt.fix.detail(item.where(),
                     "this patch is rewritten to give the same object as before; a list in it "
                     "repeats the items of its base");
  if (item.api_version != nullptr) header["apiVersion"] = attempt.conversion->api_version.view();
  builds.write(header, position, attempt.fix);
}

void run_steps(const Stage& stage, std::size_t position, StageResult& attempt) {
  const ConversionItem& item = (*stage.items)[position];
  const Conversion& conversion = *attempt.conversion;
  StepRun::Settings settings = stage.settings(conversion, position, *item.node);
  std::optional<PatchSimulation::Result> simulated;
  if (item.role == ConversionItem::Role::MergePatch) {
    simulated = stage.simulation->run(position);
    settings.subject = StepRun::Subject::MergePatch;
    settings.is_completed = simulated.has_value();
    settings.base_lacks = stage.targets_lack(position, &Stage::draft_after);
    settings.base_lacked = stage.targets_lack(position, &Stage::draft_before);
  }
  Draft draft = stage.draft_before(position);
  StepRun run(*conversion.rule, std::move(settings), draft);
  for (const Steps& steps : conversion.steps) run.run(steps, *item.node);
  take_diagnostics(run, attempt);
  if (simulated) complete_merge_patch(stage, position, *simulated, draft, attempt);
  if (!attempt.problems.empty()) return;

  std::vector<const Edit*> edits;
  for (const Edit& edit : (*stage.done)[position]) edits.push_back(&edit);
  for (const Edit& edit : attempt.fix.edits) edits.push_back(&edit);
  if (const std::string obstacle = obstacle_to(std::move(edits)); !obstacle.empty()) {
    attempt.problems.push_back(
        {conversion.rule, Level::Manual, item.where(),
         fmt::format("{} cannot be converted whole, because {}{}", item.kind, obstacle,
                     item.file->region().chart == nullptr
                         ? ""
                         : "; convert it by hand, or " + post_renderer_advice(*conversion.rule))});
  }
}

/// A selector that matches by pattern, or leaves the kind out, may be meant for kinds that stay.
void check_loose_selector(const Stage& stage, std::size_t position, StageResult& attempt) {
  const ConversionItem& item = (*stage.items)[position];
  const Conversion* conversion =
      item.api.version.empty() ? nullptr : stage.table->find_any(item.api, stage.number);
  const std::vector<std::size_t> targets = stage.targets_of(position);
  const auto converts = [&](std::size_t target) {
    return stage.table->find((*stage.items)[target].api, (*stage.items)[target].kind,
                             stage.number) != nullptr;
  };
  const bool is_ours = targets.empty() ? !item.api.group.empty()
                                       : std::any_of(targets.begin(), targets.end(), converts);
  if (conversion == nullptr || !is_ours) return;
  attempt.problems.push_back(
      {conversion->rule, Level::Manual, item.where(),
       "this target names an old version but no single kind, so it would silently stop "
       "matching; name one kind for each target, or leave the version out"});
}

}  // namespace

StepRun::Settings Stage::settings(const Conversion& conversion) const {
  StepRun::Settings settings{.is_strict = conversion.is_strict,
                             .stage = static_cast<std::uint8_t>(number)};
  settings.seconds_variable = [this](std::string_view text) { return durations->in_seconds(text); };
  return settings;
}

StepRun::Settings Stage::settings(const Conversion& conversion, std::size_t item,
                                  const Node& self) const {
  StepRun::Settings own = settings(conversion);
  own.relatives = [this, item, &self](std::string_view name) {
    return names->relatives(item, self, name);
  };
  return own;
}

Draft Stage::draft_before(std::size_t item) const {
  Draft draft;
  for (const Edit& edit : (*done)[item]) draft.apply(edit);
  for (const std::size_t reference : (*inner)[item]) {
    for (const Edit& edit : (*done)[reference]) draft.apply(edit);
  }
  return draft;
}

Draft Stage::draft_after(std::size_t item) const {
  Draft draft = draft_before(item);
  for (const Edit& edit : (*attempts)[item].fix.edits) draft.apply(edit);
  return draft;
}

std::vector<std::size_t> Stage::targets_of(std::size_t item) const {
  std::vector<std::size_t> targets;
  std::vector<std::size_t> pending = {item};
  std::unordered_set<std::size_t> seen;
  while (!pending.empty()) {
    const std::size_t next = pending.back();
    pending.pop_back();
    for (const std::size_t link : (*items)[next].links) {
      if (seen.insert(link).second)
        ((*items)[link].role == ConversionItem::Role::Manifest ? targets : pending).push_back(link);
    }
  }
  return targets;
}

std::function<bool(const FieldPath&)> Stage::targets_lack(std::size_t item,
                                                          Draft (Stage::*draft_of)(std::size_t)
                                                              const) const {
  return [this, item, draft_of](const FieldPath& path) {
    const std::vector<std::size_t> bases = targets_of(item);
    return !bases.empty() && std::ranges::all_of(bases, [&](std::size_t base) {
      const Draft draft = (this->*draft_of)(base);
      return FieldFinder{&draft}.find(*(*items)[base].node, path).empty();
    });
  };
}

StageResult attempt_object(const Stage& stage, std::size_t position) {
  const ConversionItem& item = (*stage.items)[position];
  StageResult attempt{stage.table->find(item.api, item.kind, stage.number)};
  if (attempt.conversion == nullptr || (item.api.group.empty() && item.api_version != nullptr))
    return {};
  const Conversion& conversion = *attempt.conversion;
  if (!conversion.converts()) {
    attempt.problems.push_back(
        {conversion.rule, Level::Manual, item.where(),
         fmt::format("{} {}: {}", item.kind, item.api.version, conversion.report)});
    return attempt;
  }
  set_version(item, conversion, attempt);
  if (conversion.changes_group()) {
    attempt.fix.note(item.where(),
                     fmt::format("in its new group this {} is a new object; the old one "
                                 "has to be adopted or removed by hand",
                                 item.kind));
  }
  note_unseen_lines(item, attempt.fix);
  if (conversion.steps.empty() || (*item.node)["$patch"].text() == "delete") return attempt;
  if (item.shares_its_map) {
    attempt.problems.push_back(
        {conversion.rule, Level::Manual, item.where(),
         "a template chooses among several objects in this document, so their fields "
         "cannot be told apart; start each with its own ---"});
  } else {
    run_steps(stage, position, attempt);
  }
  return attempt;
}

StageResult attempt_version(const Stage& stage, std::size_t position) {
  const ConversionItem& item = (*stage.items)[position];
  StageResult attempt;
  if (item.kind.empty() || is_pattern(item.kind) || is_pattern(item.api.group) ||
      is_pattern(item.api.version)) {
    check_loose_selector(stage, position, attempt);
    return attempt;
  }
  attempt.conversion = stage.table->find(item.api, item.kind, stage.number);
  if (attempt.conversion == nullptr || (item.api.group.empty() && item.api.version.empty()))
    return {};
  const Conversion& conversion = *attempt.conversion;
  if (!conversion.converts()) {
    // The object itself is reported, if it is in the repository.
    if (item.links.empty() && !item.api.version.empty()) {
      attempt.warnings.push_back({conversion.rule, Level::Manual, item.where(),
                                  fmt::format("this refers to {} {}: {}", item.kind,
                                              item.api.version, conversion.report)});
    }
  } else if (item.role == ConversionItem::Role::Unlisted) {
    attempt.warnings.push_back(
        {conversion.rule, Level::Manual, item.where(),
         fmt::format(
             "{} moves from {} to {}, and what stands beside this version may name its "
             "fields; set the version by hand, together with any field that moves",
             item.kind, item.api.version,
             conversion.changes_group() ? conversion.api_version.view() : conversion.to.version)});
  } else if (item.misses_by_version && !item.api.version.empty()) {
    (item.links.empty() ? attempt.warnings : attempt.problems)
        .push_back(
            {conversion.rule, Level::Manual, item.where(),
             fmt::format("this target misses a {} that is not at {}, and could start to patch it "
                         "at {}; remove the patch, or remove version so that it applies",
                         item.kind, item.api.version, conversion.to.version)});
  } else if (item.role == ConversionItem::Role::Owner && conversion.changes_group()) {
    attempt.warnings.push_back(
        {conversion.rule, Level::Manual, item.where(),
         "this owner moves to another API group, where it has another uid; remove the "
         "owner reference and let the controller write it again"});
  } else {
    set_version(item, conversion, attempt);
  }
  return attempt;
}

}  // namespace migrate
