#include "transforms/passes/conversion/operations.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "transforms/core/move_all.hpp"
#include "transforms/core/text.hpp"
#include "transforms/passes/fields/field_finder.hpp"

namespace migrate {
namespace {

/// The conversions of all that a patch reaches. Null stands for kinds that stay as they are.
std::set<const Conversion*> conversions_reached(const Stage& stage, std::size_t position) {
  std::set<const Conversion*> reached;
  const auto conversion_of = [&](std::size_t of) {
    const ConversionItem& item = (*stage.items)[of];
    const Conversion* conversion = stage.table->find(item.api, item.kind, stage.number);
    return conversion != nullptr && conversion->converts() ? conversion : nullptr;
  };
  for (const std::size_t link : (*stage.items)[position].links) {
    const ConversionItem& item = (*stage.items)[link];
    const std::vector<std::size_t> targets = stage.targets_of(link);
    // The paths are for the version that the selector names, whatever its targets are written in.
    const bool decides = item.role == ConversionItem::Role::Manifest || targets.empty() ||
                         (!item.api.version.empty() && conversion_of(link) != nullptr);
    for (const std::size_t each : decides ? std::vector{link} : targets)
      reached.insert(conversion_of(each));
  }
  return reached;
}

bool exists(const FieldPath& path, const Node& object, const Draft& draft) {
  return static_cast<bool>(FieldFinder{&draft}.first(object, path));
}

/// An `add` fails when its parent is missing. One that an earlier patch makes moves along with it.
bool loses_parent(const Stage& stage, const FieldPath& before, const FieldPath& after,
                  const Conversion& conversion, const std::vector<std::size_t>& targets) {
  // Where the last key stays under a renamed parent, that parent was there to be renamed.
  const bool is_new_parent =
      after.keys.size() != before.keys.size() ||
      (before.keys.back() != after.keys.back() && before.parent().keys != after.parent().keys);
  if (targets.empty()) {
    FieldPath parent = after.parent();
    parent.separator = '.';
    parent.is_rooted = false;
    return is_new_parent && !has(conversion.always_has, parent.text());
  }
  return std::any_of(targets.begin(), targets.end(), [&](std::size_t target) {
    const Node& object = *(*stage.items)[target].node;
    if (exists(after.parent(), object, stage.draft_after(target))) return false;
    return is_new_parent || exists(before.parent(), object, stage.draft_before(target));
  });
}

}  // namespace

void OperationConverter::run(const std::set<const Conversion*>& reached) {
  const std::optional<PatchSimulation::Result> simulated =
      attempt_.conversion->steps.empty() && reached.size() == 1 ? std::nullopt
                                                                : stage_.simulation->run(position_);
  for (const Operation& operation : item_.operations)
    follow_path(operation, reached, simulated.has_value());
  if (simulated) correct(*simulated);
  for (const Operation& operation : item_.operations) {
    const Location where = locate_value(*operation.path);
    if (const auto problem = problems_.find(operation.node); problem != problems_.end()) {
      attempt_.problems.push_back({attempt_.fix.rule, Level::Manual, where,
                                   fmt::format("{} has to be converted by hand: {}",
                                               before_.text(*operation.path), problem->second)});
    } else if (const auto change = changes_.find(operation.node); change != changes_.end()) {
      attempt_.fix.detail(where, change->second);
    }
  }
}

PathTranslation OperationConverter::translate(const Operation& operation,
                                              const Conversion* conversion) const {
  if (conversion == nullptr) return {FieldPath::parse(before_.text(*operation.path))};
  StepRun::Settings settings = stage_.settings(*conversion);
  settings.is_strict = false;
  settings.base_lacked = stage_.targets_lack(position_, &Stage::draft_before);
  PathTranslation result =
      translate_operation(operation, *conversion, std::move(settings), before_);
  const bool removes_field = operation.verb == Operation::Verb::Remove &&
                             !one_of(result.new_form, {kArgumentList, kNamedList});
  if (result.problem.empty() && !result.new_form.empty() && !removes_field)
    result.problem =
        fmt::format("in {} the field holds {}", conversion->to.version, result.new_form);
  return result;
}

void OperationConverter::follow_path(const Operation& operation,
                                     const std::set<const Conversion*>& reached,
                                     bool is_simulated) {
  const FieldPath old_path = FieldPath::parse(before_.text(*operation.path));
  PathTranslation agreed = translate(operation, attempt_.conversion);
  for (const Conversion* other : reached) {
    if (other == attempt_.conversion) continue;
    const PathTranslation result = translate(operation, other);
    if (result.path.keys == agreed.path.keys && result.edits == agreed.edits &&
        result.problem == agreed.problem)
      continue;
    agreed = {.problem =
                  "the patch is shared by kinds that need different paths; give each kind its own"};
  }
  if (agreed.is_gone && is_namespace_field_spec(operation)) {
    agreed.edits.remove(*operation.path->parent);
    take(operation, agreed.edits, "the reference no longer has a namespace, so this entry goes");
    return;
  }
  if (agreed.problem.empty() && !is_simulated && operation.adds && !old_path.keys.empty() &&
      loses_parent(stage_, old_path, agreed.path, *attempt_.conversion, targets_)) {
    agreed.problem = fmt::format("its target will not have {}, so add that whole instead",
                                 agreed.path.parent().text());
  }
  if (agreed.problem.empty() && !is_simulated && !operation.adds &&
      loses_field(old_path, agreed.path))
    agreed.problem =
        "its target loses this field, which is empty there; write add in place of replace";
  if (!agreed.problem.empty()) {
    problems_.emplace(operation.node, agreed.problem);
    return;
  }
  if (!is_simulated && !agreed.risk.empty()) attempt_.fix.risk = agreed.risk;
  if (agreed.path.keys != old_path.keys) agreed.edits.set(*operation.path, agreed.path.text());
  take(operation, agreed.edits, "this follows its fields to " + agreed.path.text());
}

bool OperationConverter::loses_field(const FieldPath& before, const FieldPath& after) const {
  return is_in_class() && std::ranges::any_of(targets_, [&](std::size_t target) {
           const Node& object = *(*stage_.items)[target].node;
           return exists(before, object, stage_.draft_before(target)) &&
                  !exists(after, object, stage_.draft_after(target));
         });
}

bool OperationConverter::is_namespace_field_spec(const Operation& operation) {
  const Node* list = operation.path->parent->parent;
  return operation.verb == Operation::Verb::Reach &&
         operation.path->text().ends_with("/namespace") && list != nullptr &&
         one_of(list->key(), {"namespace", "fieldSpecs"});
}

void OperationConverter::take(const Operation& operation, Edits& edits, std::string message) {
  if (!edits.empty()) changes_[operation.node] = std::move(message);
  for (Edit& edit : edits) {
    edit.stage = static_cast<std::uint8_t>(stage_.number);
    draft_.apply(edit);
  }
  move_all(edits, attempt_.fix.edits);
}

StageResult attempt_paths(const Stage& stage, std::size_t position) {
  const std::set<const Conversion*> reached = conversions_reached(stage, position);
  StageResult attempt;
  for (const Conversion* conversion : reached) {
    if (conversion != nullptr &&
        (attempt.conversion == nullptr || conversion->rule->id < attempt.conversion->rule->id)) {
      attempt.conversion = conversion;
    }
  }
  if (attempt.conversion == nullptr) return attempt;
  attempt.fix.rule = attempt.conversion->rule;
  OperationConverter(stage, position, attempt).run(reached);
  return attempt;
}

}  // namespace migrate
