#include "tests/support/editing.hpp"

#include <fmt/format.h>

#include <array>

#include "tests/support/cases.hpp"
#include "transforms/core/text.hpp"
#include "transforms/edit/scalar_printer.hpp"
#include "transforms/syntax/tree/yaml_scalar.hpp"

namespace migrate::test {
namespace {

/// Chooses each edit from the nodes that the edits before it left in place.
class EditChooser {
 public:
  EditChooser(const Node& root, Dice& dice) : root_(root), dice_(dice) {}

  Edits choose() && {
    for (std::size_t count = 1 + dice_.below(3); count > 0; --count) {
      name_ = fmt::format("new{}", count);
      const Node& node = any_node();
      if (is_data(node.region->language) && dice_.one_in(2)) {
        restructure(node);
      } else {
        change(node);
      }
      draft_ = draft_of(edits_);
    }
    return std::move(edits_);
  }

 private:
  void collect(const Node& node, std::vector<const Node*>& nodes) const {
    if (!node.inserted) nodes.push_back(&node);
    if (node.kind == Kind::Alias) return;
    draft_.for_each_child(node, [&](const Node& child) { collect(child, nodes); });
  }

  const Node& any_node() {
    std::vector<const Node*> nodes;
    collect(root_, nodes);
    return *nodes[dice_.below(nodes.size())];
  }

  const Node* any_place(const Node& parent) {
    const std::vector<const Node*> children = draft_.children(parent);
    const std::size_t place = dice_.below(children.size() + 2);
    if (place < children.size()) return children[place];
    return place == children.size() ? &parent : nullptr;
  }

  bool lies_in(const Node* node, const Node& outer) const {
    while (node != nullptr && node != &outer) node = draft_.parent(*node);
    return node != nullptr;
  }

  void change(const Node& node) {
    const char* text = dice_.pick({"word", "--v=2", "a: b", "it's", "x \"y\"", "a,b", "a #b", "é"});
    if (&node != &root_ && dice_.one_in(2)) {
      edits_.remove(node);
    } else if (node.kind == Kind::Map || node.kind == Kind::List) {
      const std::string key = draft_.kind(node) == Kind::Map ? name_ : "";
      edits_.insert(node, key, text + name_, ValueType::String, any_place(node));
    } else if (node.kind == Kind::Scalar && draft_.state(node) == nullptr) {
      if (const std::size_t at = node.value().find('e'); at != npos && dice_.one_in(2)) {
        edits_.splice(node, {at, at + 1}, text);
      } else if (!contains(node.value(), "\n")) {
        edits_.set(node, dice_.one_in(4) ? "true" : text);
      }
    }
  }

  void restructure(const Node& node) {
    const Node* parent = draft_.parent(node);
    if (parent == nullptr || node.key().empty() || node.key() == "<<") return;
    const std::size_t choice = dice_.below(4);
    if (choice == 0) {
      edits_.rename(node, name_);
    } else if (choice == 1) {
      edits_.move(node, edits_.insert(*parent, name_, Kind::Map, &node), draft_.key(node));
    } else if (choice == 2 && node.kind == Kind::Map && draft_.state(node) == nullptr) {
      relist_as_pairs(node, edits_);
    } else if (const Node& target = any_node(); target.kind == Kind::Map &&
                                                draft_.kind(target) == Kind::Map &&
                                                !lies_in(&target, node)) {
      edits_.move(node, target, name_, any_place(target));
    }
  }

  const Node& root_;
  Dice& dice_;
  std::string name_;
  Edits edits_;
  Draft draft_;
};

std::string spell_drafted(const Node& written, const Draft& draft) {
  const Node& node = written.resolved();
  if (draft.kind(node) == Kind::Scalar) {
    const Draft::State* state = draft.state(node);
    const bool is_set = state != nullptr && state->value;
    const std::string value = final_value(node, draft);
    if (node.is_null() && !is_set) return "null";
    return spell_scalar_data(value, node.style == Style::Plain && !is_set);
  }
  const bool is_map = draft.kind(node) == Kind::Map;
  std::vector<std::string> entries;
  draft.for_each_child(node, [&](const Node& child) {
    const std::string key = is_map ? std::string(draft.key(child)) + ": " : "";
    entries.push_back(key + spell_drafted(child, draft));
  });
  return spell_collection_data(std::move(entries), is_map);
}

}  // namespace

Rendering render_verified(const Edits& edits) {
  std::vector<const Edit*> pointers;
  for (const Edit& edit : edits) pointers.push_back(&edit);
  return render(std::move(pointers), Verify::Yes);
}

void relist_as_pairs(const Node& map, Edits& edits) {
  edits.relist(map);
  for (const Node& entry : map) {
    const Node& item = edits.insert(map, std::to_string(entry.index()), Kind::Map, &entry);
    edits.insert(item, "name", entry.key());
    edits.move(entry, item, "value");
  }
}

Edits random_edits(const Region& region, Dice& dice) {
  if (region.roots.empty()) return {};
  return EditChooser(*region.roots[dice.below(region.roots.size())], dice).choose();
}

std::string describe(const Edits& edits) {
  constexpr std::array kOps = {"set", "splice", "rename", "remove", "place", "relist"};
  const auto name = [](const Node* node) {
    if (node == nullptr || node->inserted) return std::string(node == nullptr ? "-" : "fresh");
    return fmt::format("{}@{}", node->key().empty() ? node->value() : node->key(),
                       node->span.begin);
  };
  std::string lines;
  for (const Edit& edit : edits) {
    lines +=
        fmt::format("{} {} '{}' under {} after {}\n", kOps.at(static_cast<std::size_t>(edit.op)),
                    name(edit.node), edit.text, name(edit.parent), name(edit.after));
  }
  return lines;
}

Draft draft_of(const Edits& edits) {
  Draft draft;
  for (const Edit& edit : edits) draft.apply(edit);
  return draft;
}

std::string drafted_data(const Region& region, const Draft& draft) {
  std::vector<std::string> documents;
  for (const Node* root : region.roots) {
    if (std::string data = spell_drafted(*root, draft); data != "null") {
      documents.push_back(std::move(data));
    }
  }
  return spell_collection_data(std::move(documents), false);
}

}  // namespace migrate::test
