#include "transforms/syntax/tree/template_blocks.hpp"

#include <algorithm>

#include "transforms/core/text.hpp"
#include "transforms/syntax/tree/template_actions.hpp"

namespace migrate {
namespace {

std::size_t depth_of(Branch branch) { return branch == nullptr ? 0 : branch->depth + 1; }

Branch at_depth(Branch branch, std::size_t depth) {
  while (depth_of(branch) > depth) branch = branch->outer;
  return branch;
}

/// Where the next entry that is no part of `node` starts.
std::size_t next_entry_after(const Node& node) {
  if (node.next != nullptr) return node.next->entry_span().begin;
  if (node.parent != nullptr) return next_entry_after(*node.parent);
  return document_end(node.region->text, node.span.end);
}

}  // namespace

void link_blocks(std::vector<Action>& actions) {
  std::vector<Action*> open;
  for (Action& action : actions) {
    if (action.is_control() && action.role != Action::Role::Open && !open.empty()) {
      open.back()->next = &action;
      action.opener = open.back()->opener;
      open.pop_back();
    }
    action.outer = open.empty() ? nullptr : open.back();
    action.depth = static_cast<std::uint32_t>(open.size());
    if (action.role == Action::Role::Open) action.opener = &action;
    if (action.opener != nullptr && action.role != Action::Role::Close) open.push_back(&action);
  }
}

Branch branch_at(const Region& region, std::size_t offset) {
  const auto after = std::ranges::partition_point(
      region.actions, [&](const Action& action) { return action.span.end <= offset; });
  if (after == region.actions.begin()) return nullptr;
  const Action& last = *(after - 1);
  return last.opener != nullptr && last.role != Action::Role::Close ? &last : last.outer;
}

Branch branch_of(const Node& entry) { return branch_at(*entry.region, entry.entry_span().begin); }

Branch branch_inside(const Node& collection) {
  Branch branch = branch_of(collection);
  if (collection.parent != nullptr) return branch;
  // A document has no key of its own, and its first entry may be conditional.
  for (const Node& child : collection) branch = common_branch(branch, branch_of(child));
  return branch;
}

bool encloses(Branch outer, Branch inner) { return at_depth(inner, depth_of(outer)) == outer; }

Branch common_branch(Branch a, Branch b) {
  a = at_depth(a, depth_of(b));
  for (b = at_depth(b, depth_of(a)); a != b; b = b->outer) a = a->outer;
  return a;
}

Branch step_towards(Branch outer, Branch inner) { return at_depth(inner, depth_of(outer) + 1); }

bool are_exclusive(Branch a, Branch b) {
  const Branch common = common_branch(a, b);
  return a != common && b != common &&
         step_towards(common, a)->opener == step_towards(common, b)->opener;
}

bool is_conditional(const Node* entry) {
  return !entry->inserted && entry->parent != nullptr &&
         branch_of(*entry) != branch_inside(*entry->parent);
}

const Action* closer_of(Branch branch) {
  while (branch != nullptr && branch->role != Action::Role::Close) branch = branch->next;
  return branch;
}

Branch definition_at(const Region& region, std::size_t offset) {
  const Branch top = at_depth(branch_at(region, offset), 1);
  return top != nullptr && keyword_of(top->span.of(region.text)) == "define" ? top : nullptr;
}

std::span<const Action> following_actions(const Region& region, std::size_t offset) {
  const std::string_view text = region.text;
  const auto rest = actions_in(region, {offset, std::max(offset, text.size())});
  std::size_t count = 0;
  for (std::size_t at = offset; count < rest.size(); at = rest[count++].span.end) {
    while (at < rest[count].span.begin && (is_space(text[at]) || text[at] == '#')) {
      at = text[at] == '#' ? next_line(text, at) : at + 1;
    }
    if (at < rest[count].span.begin) break;
  }
  return rest.first(count);
}

std::vector<const Action*> outputs_of(const Node& node) {
  std::vector<const Action*> outputs;
  if (!node.template_filled || node.region->actions.empty()) return outputs;
  const Region& region = *node.region;
  const Branch definition = node.parent == nullptr ? definition_at(region, node.content) : nullptr;
  const std::size_t begin = definition == nullptr ? node.entry_span().begin : definition->span.end;
  for (const Action& action : actions_in(region, {begin, next_entry_after(node)})) {
    if (action.holder == &node) outputs.push_back(&action);
  }
  return outputs;
}

}  // namespace migrate
