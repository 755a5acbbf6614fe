#include "transforms/edit/draft.hpp"

#include <algorithm>

#include "transforms/core/move_all.hpp"
#include "transforms/core/text.hpp"

namespace migrate {
namespace {

auto present_slot(std::vector<Draft::Slot>& slots, const Node* node) {
  return std::find_if(slots.begin(), slots.end(),
                      [&](const Draft::Slot& slot) { return slot.node == node && !slot.left; });
}

}  // namespace

void Draft::apply(const Edit& edit) {
  State& state = states_[edit.node];
  switch (edit.op) {
    case Edit::Op::Set:
      state.value = edit.text;
      state.type = edit.type;
      break;
    case Edit::Op::Splice:
      if (const TextEdit splice{edit.span, std::string(edit.text)};
          !edit.span.empty() || !has(state.splices, splice)) {
        state.splices.push_back(splice);
      }
      break;
    case Edit::Op::Rename:
      state.key = edit.text;
      break;
    case Edit::Op::Remove:
      detach(*edit.node);
      state.removed = true;
      break;
    case Edit::Op::Place:
      place(edit);
      break;
    case Edit::Op::Relist:
      state.kind = Kind::List;
      state.relisted = true;
      slots(*edit.node);
      break;
    case Edit::Op::Enclose:
      if (!has(state.enclosures, edit.text)) state.enclosures.push_back(edit.text);
      break;
    case Edit::Op::Inherit:
      state.origin = edit.span.begin;
      break;
    case Edit::Op::Rewrite:
      if (const TextEdit rewrite{edit.span, std::string(edit.text)}; !has(state.rewrites, rewrite))
        state.rewrites.push_back(rewrite);
      break;
  }
}

void Draft::splice(const Node& scalar, TextEdits splices) {
  move_all(splices, states_[&scalar].splices);
}

std::vector<Draft::Slot>& Draft::slots(const Node& collection) {
  std::optional<std::vector<Slot>>& slots = states_[&collection].slots;
  if (!slots) {
    slots.emplace().reserve(collection.size() + 1);
    for (const Node& child : collection) slots->push_back({&child});
  }
  return *slots;
}

void Draft::detach(const Node& entry) {
  const Node* from = parent(entry);
  if (from == nullptr) return;
  std::vector<Slot>& siblings = slots(*from);
  if (const auto slot = present_slot(siblings, &entry); slot != siblings.end()) slot->left = true;
}

void Draft::place(const Edit& edit) {
  const Node& holder = *edit.parent;
  if (kind(holder) == Kind::Scalar)
    states_[&holder].kind = edit.text.empty() ? Kind::List : Kind::Map;
  State& state = states_[edit.node];
  state.key = kind(holder) == Kind::Map ? edit.text : Interned();
  // Two changes may both ask for the same new parent.
  if (state.parent == &holder && !state.removed) return;
  detach(*edit.node);
  state.parent = &holder;
  state.removed = false;

  std::vector<Slot>& siblings = slots(holder);
  auto position = siblings.end();
  if (edit.after == &holder) {
    position = siblings.begin();
  } else if (edit.after != nullptr) {
    const auto anchor = std::find_if(siblings.rbegin(), siblings.rend(),
                                     [&](const Slot& slot) { return slot.node == edit.after; });
    if (anchor != siblings.rend()) position = anchor.base();
    // Those that were put behind the same entry keep their order.
    while (position != siblings.end() && position->behind == edit.after) ++position;
  }
  siblings.insert(position, {.node = edit.node, .behind = edit.after, .arrived = true});
}

const Draft::State* Draft::state(const Node& node) const {
  const auto found = states_.find(&node);
  return found == states_.end() ? nullptr : &found->second;
}

Kind Draft::kind(const Node& node) const {
  const State* changed = state(node.resolved());
  return changed != nullptr && changed->kind ? *changed->kind : node.resolved().kind;
}

std::string_view Draft::key(const Node& entry) const {
  const State* changed = state(entry);
  return changed != nullptr && changed->key ? changed->key->view() : entry.key();
}

std::string_view Draft::text(const Node& node) const {
  const State* changed = state(node.resolved());
  return changed != nullptr && changed->value ? changed->value->view() : node.text();
}

const Node* Draft::parent(const Node& entry) const {
  const State* changed = state(entry);
  return changed != nullptr && changed->parent != nullptr ? changed->parent : entry.parent;
}

std::vector<const Node*> Draft::children(const Node& node) const {
  std::vector<const Node*> present;
  for_each_child(node, [&](const Node& child) { present.push_back(&child); });
  return present;
}

const Node& Draft::child(const Node& map, std::string_view name) const {
  const Node* found = nullptr;
  const Node* merged = nullptr;
  if (kind(map) != Kind::Map) return Node::missing();
  for_each_child(map, [&](const Node& entry) {
    const std::string_view entry_key = key(entry);
    if (entry_key == name) found = &entry;
    if (entry_key == "<<") merged = &entry;
  });
  if (found != nullptr || merged == nullptr) return found != nullptr ? *found : Node::missing();
  for (const Node* source : merged->is_list() ? children(*merged) : std::vector{merged}) {
    if (const Node& entry = child(*source, name)) return entry;
  }
  return Node::missing();
}

}  // namespace migrate
