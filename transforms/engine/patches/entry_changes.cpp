#include "transforms/engine/patches/entry_changes.hpp"

#include <algorithm>
#include <iterator>

#include "transforms/syntax/tree/node.hpp"

namespace migrate {
namespace {

template <typename Map>
const typename Map::mapped_type& value_or_empty(const Map& map, const Node& key) {
  static const typename Map::mapped_type empty;
  const auto found = map.find(&key);
  return found == map.end() ? empty : found->second;
}

}  // namespace

EntryChanges::EntryChanges(std::list<Fix>& fixes) {
  std::vector<const Node*> shortened;
  for (Fix& fix : fixes) {
    if (fix.is_withheld) continue;
    for (const Node* field : fix.required)
      requirers_[{&field->root(), field->key()}].push_back(&fix);
    for (const Edit& edit : fix.edits) {
      record(edit, &fix);
      if (edit.op == Edit::Op::Remove && edit.node->region->language == Language::List)
        shortened.push_back(edit.node->parent);
    }
  }
  for (const Node* pieces : shortened) follow_emptied(*pieces);
}

bool EntryChanges::reshapes(const Fix* fix) {
  const auto is_removal = [](const Edit& edit) { return edit.op == Edit::Op::Remove; };
  const auto is_elsewhere = [&](const Edit& edit) { return edit.node != fix->edits.front().node; };
  return !std::ranges::all_of(fix->edits, is_removal) &&
         std::ranges::any_of(fix->edits, is_elsewhere);
}

Fixes EntryChanges::requirers_of(const Node& document, std::string_view key) const {
  const auto found = requirers_.find({&document.root(), key});
  return found == requirers_.end() ? Fixes() : found->second;
}

const Fixes& EntryChanges::moves_of(const Node& entry) const {
  return value_or_empty(moves_, entry);
}

Fixes EntryChanges::changes_within(const Node& value) const {
  Fixes fixes;
  const auto add = std::back_inserter(fixes);
  walk(value, [&](const Node& node) {
    std::ranges::transform(rewrites_of(node), add, &Caused::cause);
    std::ranges::transform(insertions_in(node), add, &Caused::cause);
    if (&node == &value) return;
    std::ranges::copy(removal_of(node), add);
    std::ranges::copy(moves_of(node), add);
  });
  return fixes;
}

void EntryChanges::record(const Edit& edit, Fix* cause) {
  const Node& node = edit.op == Edit::Op::Place ? *edit.parent : *edit.node;
  if (edit.op == Edit::Op::Rename || (edit.op == Edit::Op::Place && !edit.node->inserted))
    moves_[edit.node].push_back(cause);
  if (edit.op == Edit::Op::Remove) {
    removals_[&node].push_back(cause);
  } else if (edit.op == Edit::Op::Place) {
    insertions_[&node.resolved()].push_back({&edit, cause});
  } else {
    rewrites_[&node.resolved()].push_back({&edit, cause});
  }
  if (node.region->language == Language::List)
    rewrites_[node.region->host].push_back({&edit, cause});
}

void EntryChanges::follow_emptied(const Node& pieces) {
  if (!insertions_in(pieces).empty()) return;
  Fixes causes;
  for (const Node& piece : pieces) {
    if (removal_of(piece).empty()) return;
    std::ranges::copy(removal_of(piece), std::back_inserter(causes));
  }
  for (const Node* node : pieces.region->goes_when_emptied) removals_[node] = causes;
}

const Fixes& EntryChanges::removal_of(const Node& node) const {
  return value_or_empty(removals_, node);
}

const std::vector<EntryChanges::Caused>& EntryChanges::rewrites_of(const Node& scalar) const {
  return value_or_empty(rewrites_, scalar.resolved());
}

const std::vector<EntryChanges::Caused>& EntryChanges::insertions_in(const Node& list) const {
  return value_or_empty(insertions_, list);
}

}  // namespace migrate
