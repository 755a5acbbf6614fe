#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "transforms/edit/json_tree.hpp"

namespace migrate {

/// Starts the string that stands for a value which a ClusterClass computes. Each operation has its
/// own.
constexpr std::string_view kComputedValue = "<computed ";

/// A converted object without and with some patch. The converted patch has to lead from one to the
/// other.
struct Transition {
  Json before;
  Json after;
  /// See PatchUse::entry.
  const Node* entry = nullptr;
};
using Transitions = std::vector<Transition>;

/// Whether the list of operations makes every transition.
bool makes_all(const Json& operations, const Transitions& transitions);

/// The operations that create the maps and the list which the path of an `add` lacks, if
/// `operation` then makes every transition.
std::optional<Json> solve_missing_parents(const Json& operation, const Transitions& transitions);

/// The merge patch nearest to `patch` that makes every transition, if there is one.
std::optional<Json> solve_merge_patch(Json patch, const Transitions& transitions);

/// A ClusterClass may add an item only at either end of a list, and may use no other position.
enum class Positions : bool { Any, EndsOnly };

/// The list of operations that makes every transition, if there is one. It holds just `operation`
/// if that will do.
std::optional<Json> solve_operation(const Json& operation, const Transitions& transitions,
                                    Positions positions);

}  // namespace migrate
