#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "transforms/core/path.hpp"
#include "transforms/core/text.hpp"
#include "transforms/passes/conversion/class_values.hpp"
#include "transforms/passes/conversion/operations.hpp"
#include "transforms/passes/fields/field_finder.hpp"

namespace migrate {
namespace {

constexpr std::string_view kNoneSuitsEveryBuild =
    "no one operation suits every build that uses this patch; give each its own";

}  // namespace

void OperationConverter::correct(PatchSimulation::Result simulated) {
  std::vector<const Operation*> operations = main_operations(item_);
  if (!simulated.risk.empty()) attempt_.fix.risk = simulated.risk;
  if (!simulated.problem.empty()) {
    if (problems_.empty())
      problems_.emplace(operations.front()->node, "in the patched object, " + simulated.problem);
    return;
  }
  if (is_in_class()) order_arguments(operations, simulated);
  // One operation that is written anew changes what the later ones find.
  const bool is_right = problems_.empty() && makes_all(data_of(operations), simulated.whole);
  BuildPatches builds(stage_, simulated, *attempt_.conversion);
  const Node* first_shared = nullptr;
  for (std::size_t i = 0; i < operations.size(); ++i) {
    const Operation& operation = *operations[i];
    if (!is_right && !solve(operation, simulated.steps[i]) &&
        share(operation, simulated.steps[i], builds) && first_shared == nullptr)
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

Json OperationConverter::data_of(const std::vector<const Operation*>& operations) const {
  Json all = Json::array();
  for (const Operation* operation : operations) {
    if (Json data = operation_data(*operation, draft_); !data.is_null())
      all.push_back(std::move(data));
  }
  return all;
}

std::size_t OperationConverter::text_needed(const std::vector<const Operation*>& operations,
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

void OperationConverter::order_arguments(std::vector<const Operation*>& operations,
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

bool OperationConverter::share(const Operation& operation, const Transitions& transitions,
                               BuildPatches& builds) {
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

bool OperationConverter::solve(const Operation& operation, const Transitions& transitions) {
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

bool OperationConverter::add_parents(const Operation& operation, const Json& data,
                                     const Transitions& transitions) {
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

bool OperationConverter::write(const Operation& operation, const Json& data, Json solution) {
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
      if (!text || is_edited || !contains(each["value"].dump(), data["value"].dump())) return false;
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

void OperationConverter::confirm_path(const Operation& operation) {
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

}  // namespace migrate
