#include "transforms/passes/conversion/build_patches.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "transforms/core/text.hpp"

namespace migrate {
namespace {

Transitions through(const Node* entry, Transitions transitions) {
  std::erase_if(transitions, [&](const Transition& each) { return each.entry != entry; });
  return transitions;
}

Json joined(Json operations, const Json& more) {
  if (operations.is_null()) return more;
  operations.insert(operations.end(), more.begin(), more.end());
  return operations;
}

}  // namespace

BuildPatches::BuildPatches(const Stage& stage, const PatchSimulation::Result& simulated,
                           const Conversion& conversion)
    : stage_(stage), whole_(simulated.whole), conversion_(conversion) {
  // A later stage would not see the new patches.
  if (stage.table->leaving(conversion.to, simulated.kind) != nullptr ||
      std::ranges::count(whole_, nullptr, &Transition::entry) > 0)
    return;
  for (const Transition& each : whole_) {
    if (std::ranges::count(builds_, each.entry, &Build::entry) == 0)
      builds_.push_back({each.entry});
  }
}

std::optional<Json> BuildPatches::share_merge_patch(const Json& patch) {
  std::vector<Json> solutions;
  for (const Build& build : builds_) {
    if (auto solution = solve_merge_patch(patch, through(build.entry, whole_)))
      solutions.push_back(*std::move(solution));
  }
  if (builds_.empty() || solutions.size() < builds_.size()) return {};
  const Json& shared = *std::ranges::max_element(
      solutions, {}, [&](const Json& one) { return std::ranges::count(solutions, one); });
  for (Build& build : builds_) {
    Transitions rest = through(build.entry, whole_);
    for (Transition& each : rest) each.before = without_nulls(merged(each.before, shared));
    std::optional<Json> own = solve_merge_patch(Json::object(), rest);
    if (!own) return {};
    build.own = *std::move(own);
  }
  return shared;
}

BuildPatches::Fate BuildPatches::share_operation(const Json& operation,
                                                 const Transitions& transitions) {
  // Without an operation that counts items, the positions in later patches would be renumbered.
  const bool may_move = std::ranges::none_of(
      FieldPath::parse(operation["path"].get<std::string>()).keys, picks_items);
  for (const Fate fate : {Fate::Stays, Fate::Moves}) {
    std::vector<Build> solved = builds_;
    const auto solve = [&](Build& build) {
      const Transitions own = through(build.entry, transitions);
      const std::optional<Json> operations = fate == Fate::Stays
                                                 ? solve_missing_parents(operation, own)
                                                 : solve_operation(operation, own, Positions::Any);
      if (operations) build.own = joined(std::move(build.own), *operations);
      return operations.has_value();
    };
    if (solved.empty() || (fate == Fate::Moves && !may_move) || !std::ranges::all_of(solved, solve))
      continue;
    builds_ = std::move(solved);
    return fate;
  }
  return Fate::Unsolved;
}

bool BuildPatches::are_right_before(const Json& shared) const {
  return std::ranges::all_of(builds_, [&](const Build& build) {
    return makes_all(joined(build.own, shared), through(build.entry, whole_));
  });
}

void BuildPatches::write(const Json& header, std::size_t item, Fix& fix) const {
  Draft draft;
  JsonWriter writer(draft, fix.edits, stage_.number);
  for (const auto& [entry, own] : builds_) {
    if (own.empty()) continue;
    Json added = {{"patch", trim(yaml_text(own.is_object() ? merged(header, own) : own))}};
    if (const Node& target = entry->in_any_case("target")) {
      added["target"] = to_json(target, draft);
      for (const auto& [key, now] :
           {std::pair{"group", conversion_.to.group}, {"version", conversion_.to.version}}) {
        if (const Node& old = target.in_any_case(key))
          added["target"][std::string(old.key())] = now;
      }
    }
    const std::size_t position = entry->index();
    const Node* before = position == 0 ? entry->parent : &entry->parent->item(position - 1);
    writer.insert(*entry->parent, fmt::format("/{}/{}", item, position), added,
                  own.is_object() ? entry : before);
    fix.detail(
        locate(*entry),
        "other builds use this patch too, so what only this one needs goes into a patch beside it");
  }
}

}  // namespace migrate
