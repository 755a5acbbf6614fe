#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <numeric>
#include <set>

#include "transforms/core/move_all.hpp"
#include "transforms/core/path.hpp"
#include "transforms/core/text.hpp"
#include "transforms/model/field_path.hpp"
#include "transforms/passes/conversion/build_patches.hpp"
#include "transforms/passes/conversion/class_values.hpp"
#include "transforms/passes/conversion/patch_simulation.hpp"
#include "transforms/passes/conversion/stage.hpp"
#include "transforms/passes/conversion/translation.hpp"
#include "transforms/passes/fields/field_finder.hpp"

namespace migrate {
namespace {

constexpr std::string_view kNoneSuitsEveryBuild =
    "no one operation suits every build that uses this patch; give each its own";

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

/// Converts the operations of one patch in one stage.
class OperationConverter {
 public:
  OperationConverter(const Stage& stage, std::size_t position, StageResult& attempt)
      : stage_(stage),
        position_(position),
        item_((*stage.items)[position]),
        targets_(stage.targets_of(position)),
        attempt_(attempt),
        before_(stage.draft_before(position)),
        draft_(before_) {}

  void run(const std::set<const Conversion*>& reached) {
    const std::optional<PatchSimulation::Result> simulated =
        attempt_.conversion->steps.empty() && reached.size() == 1
            ? std::nullopt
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

 private:
  PathTranslation translate(const Operation& operation, const Conversion* conversion) const {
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

  /// Points one operation at its field's new place, and converts its value.
  void follow_path(const Operation& operation, const std::set<const Conversion*>& reached,
                   bool is_simulated) {
    const FieldPath old_path = FieldPath::parse(before_.text(*operation.path));
    PathTranslation agreed = translate(operation, attempt_.conversion);
    for (const Conversion* other : reached) {
      if (other == attempt_.conversion) continue;
      const PathTranslation result = translate(operation, other);
      if (result.path.keys == agreed.path.keys && result.edits == agreed.edits &&
          result.problem == agreed.problem)
        continue;
      agreed = {
          .problem =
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

  bool loses_field(const FieldPath& before, const FieldPath& after) const {
    return is_in_class() && std::ranges::any_of(targets_, [&](std::size_t target) {
             const Node& object = *(*stage_.items)[target].node;
             return exists(before, object, stage_.draft_before(target)) &&
                    !exists(after, object, stage_.draft_after(target));
           });
  }

  /// An entry under `namespace` in a transformer's configuration.
  static bool is_namespace_field_spec(const Operation& operation) {
    const Node* list = operation.path->parent->parent;
    return operation.verb == Operation::Verb::Reach &&
           operation.path->text().ends_with("/namespace") && list != nullptr &&
           one_of(list->key(), {"namespace", "fieldSpecs"});
  }

  void take(const Operation& operation, Edits& edits, std::string message) {
    if (!edits.empty()) changes_[operation.node] = std::move(message);
    for (Edit& edit : edits) {
      edit.stage = static_cast<std::uint8_t>(stage_.number);
      draft_.apply(edit);
    }
    move_all(edits, attempt_.fix.edits);
  }

  /// Rewrites the operations that would not give the converted object.
  void correct(PatchSimulation::Result simulated) {
    std::vector<const Operation*> operations = main_operations(item_);
    if (!simulated.risk.empty()) attempt_.fix.risk = simulated.risk;
    if (!simulated.problem.empty()) {
      if (problems_.empty())
        problems_.emplace(operations.front()->node, "in the patched object, " + simulated.problem);
      return;
    }
    if (is_in_class()) order_arguments(operations, simulated);
    const bool is_right = makes_all(data_of(operations), simulated.whole);
    BuildPatches builds(stage_, simulated, *attempt_.conversion);
    const Node* first_shared = nullptr;
    for (std::size_t i = 0; i < operations.size(); ++i) {
      const Operation& operation = *operations[i];
      if ((!is_right || problems_.contains(operation.node)) &&
          !solve(operation, simulated.steps[i]) && share(operation, simulated.steps[i], builds) &&
          first_shared == nullptr)
        first_shared = operation.node;
      if (!changes_.contains(operation.node)) confirm_path(operation);
    }
    const Node& list = *operations.front()->node->parent;
    if (first_shared != nullptr && problems_.empty()) {
      Json shared = to_json(list, draft_);
      shared.erase(std::remove_if(shared.begin(), shared.end(), is_on_header), shared.end());
      if (!builds.are_right_before(shared)) problems_[first_shared] = kNoneSuitsEveryBuild;
      builds.write(nullptr, position_, attempt_.fix);
    }
    // A class refuses a definition without operations.
    if (is_in_class() && draft_.children(list).empty()) writer().remove(*item_.node);
  }

  JsonWriter writer() { return {draft_, attempt_.fix.edits, stage_.number}; }

  Json data_of(const std::vector<const Operation*>& operations) const {
    Json all = Json::array();
    for (const Operation* operation : operations) {
      if (Json data = operation_data(*operation, draft_); !data.is_null())
        all.push_back(std::move(data));
    }
    return all;
  }

  /// The size of the converted operations, or `npos` if one cannot be converted in this order.
  std::size_t text_needed(const std::vector<const Operation*>& operations,
                          const PatchSimulation::Order& order,
                          const PatchSimulation::Result& result) const {
    std::size_t size = 0;
    for (std::size_t i = 0; i < order.size(); ++i) {
      const Json data = operation_data(*operations[order[i]], draft_);
      const std::optional<Json> solution =
          data.is_null() ? std::optional(data)
                         : solve_operation(data, result.steps[i], Positions::EndsOnly);
      if (!solution) return npos;
      size += solution->dump().size();
    }
    return size;
  }

  /// A class can add an item only at an end of a list. Operations that add arguments to one map can
  /// run in any order, so they take the one that needs the least text.
  void order_arguments(std::vector<const Operation*>& operations,
                       PatchSimulation::Result& simulated) {
    const auto map_of = [&](std::size_t position) {
      const Operation& operation = *operations[position];
      const auto problem = problems_.find(operation.node);
      const bool adds_argument = operation.verb == Operation::Verb::Add &&
                                 problem != problems_.end() &&
                                 contains(problem->second, kArgumentList);
      return adds_argument ? folder_of(before_.text(*operation.path)) : "";
    };

    PatchSimulation::Order best(operations.size());
    std::iota(best.begin(), best.end(), std::size_t{0});
    for (const bool rises : {true, false}) {
      PatchSimulation::Order order = best;
      for (auto first = order.begin(), end = first; first != order.end(); first = end) {
        end = std::find_if(first + 1, order.end(), [&](std::size_t next) {
          return map_of(next).empty() || map_of(next) != map_of(*first);
        });
        std::stable_sort(first, end, [&](std::size_t a, std::size_t b) {
          return before_.text(*operations[rises ? a : b]->path) <
                 before_.text(*operations[rises ? b : a]->path);
        });
      }
      std::optional<PatchSimulation::Result> other =
          order == best ? std::nullopt : stage_.simulation->run(position_, order);
      if (!other ||
          text_needed(operations, order, *other) >= text_needed(operations, best, simulated))
        continue;
      best = order;
      simulated = *std::move(other);
    }
    if (std::ranges::is_sorted(best)) return;
    const std::vector<const Operation*> written = operations;
    Edits moves;
    for (std::size_t i = 0; i < best.size(); ++i) {
      operations[i] = written[best[i]];
      const Node& list = *operations[i]->node->parent;
      if (best[i] != i)
        moves.move(*operations[i]->node, list, "", i == 0 ? &list : operations[i - 1]->node);
    }
    take(*operations.front(), moves, "the arguments are added in the order of their names");
  }

  /// Returns whether the builds that use the patch can each be given what they need.
  bool share(const Operation& operation, const Transitions& transitions, BuildPatches& builds) {
    const BuildPatches::Fate fate =
        builds.share_operation(operation_data(operation, draft_), transitions);
    if (fate == BuildPatches::Fate::Unsolved) return false;
    problems_.erase(operation.node);
    if (fate == BuildPatches::Fate::Moves) {
      writer().remove(*operation.node);
      changes_[operation.node] =
          "each build needs another form of this operation, so it moves to their kustomizations";
    }
    return true;
  }

  bool is_in_class() const { return item_.holder != npos; }

  /// Returns false if no list of operations makes all the transitions.
  bool solve(const Operation& operation, const Transitions& transitions) {
    const Json data = operation_data(operation, draft_);
    const auto problem = problems_.find(operation.node);
    const bool has_problem = problem != problems_.end();
    // Of a value that is computed, the simulation shows only the place.
    const bool is_unknown =
        has_problem && operation.has_unseen_value && !contains(problem->second, kArgumentList);
    if (data.is_null() || is_unknown) return true;
    const std::optional<Json> solution =
        solve_operation(data, transitions, is_in_class() ? Positions::EndsOnly : Positions::Any);
    if (!solution) {
      problems_[operation.node] =
          fmt::format("{}{}", has_problem ? problem->second + ", and " : "",
                      is_in_class() ? "no one operation suits every template and every choice of "
                                      "the class's other patches"
                                    : kNoneSuitsEveryBuild);
    } else if (*solution == Json::array({data}) || write(operation, data, *solution) ||
               add_parents(operation, data, transitions)) {
      problems_.erase(operation.node);
    } else if (!has_problem) {
      problems_[operation.node] =
          "the target loses its empty parent; add the parent together with this value";
    }
    return solution.has_value();
  }

  bool add_parents(const Operation& operation, const Json& data, const Transitions& transitions) {
    const std::optional<Json> parents = solve_missing_parents(data, transitions);
    if (!parents) return false;
    const Node& list = *operation.node->parent;
    const std::vector<const Node*> present = draft_.children(list);
    const Node* last = present.front() == operation.node
                           ? &list
                           : *std::prev(std::ranges::find(present, operation.node));
    for (const Json& parent : *parents) last = &writer().insert(list, "", parent, last);
    changes_[operation.node] = "its target loses an empty parent, which a new operation adds";
    return true;
  }

  /// Puts the operations of a solution in the place of one. Returns false if that cannot be
  /// written.
  bool write(const Operation& operation, const Json& data, Json solution) {
    const Node& value_from = (*operation.node)["valueFrom"];
    for (Json& each : solution) {
      if (!value_from && contains(each.dump(), kComputedValue)) return false;
      if (!value_from || !each.contains("value")) continue;
      each["valueFrom"] = to_json(value_from, draft_);
      if (each["value"] != data["value"]) {
        const bool is_edited = operation.value != nullptr && to_json(*operation.value, before_) !=
                                                                 to_json(*operation.value, draft_);
        const std::optional<std::string> text =
            class_template(value_from, data["value"], each["value"], draft_);
        if (!text || is_edited || !contains(each["value"].dump(), data["value"].dump()))
          return false;
        each["valueFrom"] = {{"template", *text}};
      }
      each.erase("value");
    }
    if (solution.empty()) {
      changes_[operation.node] = "this operation has no effect any more, so it goes";
      writer().remove(*operation.node);
      return true;
    }
    changes_[operation.node] =
        "this follows its fields to " + solution.front()["path"].get<std::string>();
    // A plain scalar cannot hold the lines of the new template, so a new entry takes its place.
    if (value_from && value_from["template"].style != Style::Literal &&
        entry_of(solution.front(), "valueFrom") != to_json(value_from, draft_))
      writer().write(value_from, Json::object());
    const Node* last = operation.node;
    for (std::size_t i = 1; i < solution.size(); ++i)
      last = &writer().insert(*operation.node->parent, "", solution[i], last);
    return writer().write(*operation.node, solution.front());
  }

  /// The engine withholds the removal of an entry that a patch uses, unless the same change writes
  /// that path. The simulation has shown that the path is still right, so it is written as it is.
  void confirm_path(const Operation& operation) {
    for (const std::size_t target : targets_) {
      const Node& object = *(*stage_.items)[target].node;
      const Draft before = stage_.draft_before(target);
      const Draft after = stage_.draft_after(target);
      for (FieldPath path = FieldPath::parse(draft_.text(*operation.path)); !path.keys.empty();
           path = path.parent()) {
        const Draft::State* state = after.state(FieldFinder{&before}.first(object, path));
        if (state == nullptr || !state->removed) continue;
        attempt_.fix.edits.set(*operation.path, draft_.text(*operation.path));
        attempt_.fix.edits.back().stage = static_cast<std::uint8_t>(stage_.number);
        return;
      }
    }
  }

  const Stage& stage_;
  std::size_t position_;
  const ConversionItem& item_;
  std::vector<std::size_t> targets_;
  StageResult& attempt_;
  const Draft before_;
  Draft draft_;
  /// By operation: why a person has to convert it, and how it is converted.
  std::map<const Node*, std::string> problems_;
  std::map<const Node*, std::string> changes_;
};

}  // namespace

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
