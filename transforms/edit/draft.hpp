#pragma once

#include <optional>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "transforms/core/text_edit.hpp"
#include "transforms/edit/edit.hpp"

namespace migrate {

/// The tree as it would be after some edits, laid over the parsed nodes without changing them.
/// Like Node, it looks through aliases.
class Draft {
 public:
  /// A child's place in a collection. Children that left keep their slot, so that whatever replaces
  /// them is printed where they stood.
  struct Slot {
    const Node* node = nullptr;
    /// What a newcomer was asked to follow.
    const Node* behind = nullptr;
    bool arrived = false;
    bool left = false;
  };

  /// What edits did to one node.
  struct State {
    std::optional<Interned> key;
    std::optional<Interned> value;
    ValueType type = ValueType::String;
    TextEdits splices;
    std::optional<std::vector<Slot>> slots;
    std::optional<Kind> kind;
    /// The new parent of a node that was placed.
    const Node* parent = nullptr;
    bool removed = false;
    bool relisted = false;
    /// See Edits::enclose, the innermost first; Edits::inherit; and Edits::rewrite.
    std::vector<Interned> enclosures;
    std::optional<std::uint32_t> origin;
    TextEdits rewrites;
  };

  void apply(const Edit& edit);
  /// Adds normalized splices that an embedded region's printer made.
  void splice(const Node& scalar, TextEdits splices);

  Kind kind(const Node& node) const;
  std::string_view key(const Node& entry) const;
  /// A scalar's value after Set edits. Splices show only in the printed text.
  std::string_view text(const Node& node) const;
  const Node* parent(const Node& entry) const;
  /// The entries that are there now, with merge keys as written.
  std::vector<const Node*> children(const Node& node) const;
  template <typename Visit>
  void for_each_child(const Node& node, Visit&& visit) const {
    const State* changed = state(node.resolved());
    if (changed == nullptr || !changed->slots) {
      for (const Node& child : node) visit(child);
      return;
    }
    for (const Slot& slot : *changed->slots) {
      if (!slot.left) visit(*slot.node);
    }
  }
  /// The entry with this key, or the missing node.
  const Node& child(const Node& map, std::string_view name) const;

  /// Null for a node that no edit touched.
  const State* state(const Node& node) const;
  const std::unordered_map<const Node*, State>& states() const { return states_; }

 private:
  std::vector<Slot>& slots(const Node& collection);
  void detach(const Node& entry);
  void place(const Edit& edit);

  std::unordered_map<const Node*, State> states_;
};

}  // namespace migrate
