#include "transforms/engine/patches/list_changes.hpp"

#include <algorithm>

#include "transforms/syntax/tree/node.hpp"

namespace migrate::flags {
namespace {

template <typename Map>
const typename Map::mapped_type& value_or_empty(const Map& map, const Node& key) {
  static const typename Map::mapped_type empty;
  const auto found = map.find(&key);
  return found == map.end() ? empty : found->second;
}

}  // namespace

ListChanges::ListChanges(const std::deque<Fix>& fixes) {
  for (std::size_t cause = 0; cause < fixes.size(); ++cause) {
    const Edits& edits = fixes[cause].edits;
    for (const Edit& edit : edits) record(edit, cause);
    const auto is_removal = [](const Edit& edit) { return edit.op == Edit::Op::Remove; };
    const auto is_elsewhere = [&](const Edit& edit) { return edit.node != edits.front().node; };
    reshapes_.push_back(!std::ranges::all_of(edits, is_removal) &&
                        std::ranges::any_of(edits, is_elsewhere));
  }
  for (const Fix& fix : fixes) {
    for (const Edit& edit : fix.edits) {
      if (edit.op == Edit::Op::Remove && edit.node->region->language == Language::List) {
        follow_emptied(*edit.node->parent);
      }
    }
  }
}

void ListChanges::record(const Edit& edit, std::size_t cause) {
  const Node& node = edit.op == Edit::Op::Place ? *edit.parent : *edit.node;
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

void ListChanges::follow_emptied(const Node& pieces) {
  if (!insertions_in(pieces).empty()) return;
  FixIds causes;
  for (const Node& piece : pieces) {
    if (removal_of(piece).empty()) return;
    std::ranges::copy(removal_of(piece), std::back_inserter(causes));
  }
  for (const Node* node : pieces.region->goes_when_emptied) removals_[node] = causes;
}

const FixIds& ListChanges::removal_of(const Node& node) const {
  return value_or_empty(removals_, node);
}

const std::vector<ListChanges::Caused>& ListChanges::rewrites_of(const Node& scalar) const {
  return value_or_empty(rewrites_, scalar.resolved());
}

const std::vector<ListChanges::Caused>& ListChanges::insertions_in(const Node& list) const {
  return value_or_empty(insertions_, list);
}

}  // namespace migrate::flags
