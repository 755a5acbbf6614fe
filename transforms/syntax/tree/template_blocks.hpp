#pragma once

#include <cstddef>
#include <span>
#include <string_view>
#include <vector>

#include "transforms/syntax/tree/node.hpp"

/// The tree that a template's `if`, `with`, `range` and `define` blocks form beside the YAML tree.
namespace migrate {

/// One branch of a block, named by the `if` or `else` that starts it. Null is the top level.
using Branch = const Action*;

/// Fills in each action's `outer`, `opener`, `next` and `depth`.
void link_blocks(std::vector<Action>& actions);

/// The innermost branch at `offset`.
Branch branch_at(const Region& region, std::size_t offset);
/// The innermost branch in which a parsed entry starts.
Branch branch_of(const Node& entry);
/// The branch in which the children of a parsed collection stand unless they have a condition.
Branch branch_inside(const Node& collection);
/// Whether a template's `if`, `with` or `range` opens between the entry's parent and the entry.
bool is_conditional(const Node* entry);

/// Whether `inner` is `outer` or lies in it, so that `outer` renders whenever `inner` does.
bool encloses(Branch outer, Branch inner);
/// The innermost branch that encloses both.
Branch common_branch(Branch a, Branch b);
/// The branch directly in `outer` that encloses `inner`, which must lie deeper than `outer`.
Branch step_towards(Branch outer, Branch inner);
/// Whether they lie in different branches of one block, so that at most one of them renders.
bool are_exclusive(Branch a, Branch b);
/// The `end` of the branch's block, or null if the text lacks it.
const Action* closer_of(Branch branch);
/// The `define` around `offset`, or null.
Branch definition_at(const Region& region, std::size_t offset);

/// The actions from `offset` on that only white space and comments part from it.
std::span<const Action> following_actions(const Region& region, std::size_t offset);
/// The actions whose `holder` is this node.
std::vector<const Action*> outputs_of(const Node& node);

}  // namespace migrate
