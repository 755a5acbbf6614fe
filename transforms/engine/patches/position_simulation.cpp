#include "transforms/engine/patches/position_simulation.hpp"

#include <algorithm>

#include "transforms/core/path.hpp"
#include "transforms/views/files/invocation.hpp"

namespace migrate {
namespace {

using Effect = StepOutcome::Effect;
using Verb = Operation::Verb;

/// The items assumed of a list that is not in the repository. No command line is longer.
constexpr std::size_t kUnseenItems = 256;

void append(Fixes& causes, const Fixes& more) {
  causes.insert(causes.end(), more.begin(), more.end());
}

bool is_operand(const Node& word) {
  return word.is_scalar() && (!word.text().starts_with('-') || word.text() == "--");
}

/// Without the flag that such a fix edits, the program has the new default.
bool keeps_default(const Fix* fix) { return fix->rule->timing == Timing::Default; }

class PositionSimulation {
 public:
  PositionSimulation(const ListHistory& history, const EntryChanges& changes) : changes_(&changes) {
    if (history.list == nullptr) {
      items_.resize(kUnseenItems);
      return;
    }
    const auto arrive_after = [&](const Node* neighbour) {
      for (const auto& [edit, cause] : changes.insertions_in(*history.list)) {
        if (edit->after == neighbour)
          items_.push_back({.node = edit->node, .was_there = false, .causes = {cause}});
      }
    };
    for (const auto& [edit, cause] : changes.insertions_in(*history.list)) {
      if (edit->node->is_scalar()) additions_.push_back(cause);
    }
    if (is_flag_list(history.list->key())) {
      for (const Node* word : history.items) {
        append(edits_of_words_, changes.removal_of(*word));
        append(edits_of_words_, changes.changes_within(*word));
      }
      for (const Node* word : history.items) {
        if (!is_operand(*word)) break;
        append(edits_of_subcommand_, changes.changes_within(*word));
      }
      for (const ListStep& step : history.steps) {
        if (step.operation == nullptr || step.operation->value == nullptr) continue;
        append(edits_of_words_, changes.removal_of(*step.operation->node));
        append(edits_of_words_, changes.changes_within(*step.operation->value));
      }
    }
    arrive_after(history.list);
    for (const Node* item : history.items) {
      items_.push_back(item_for(*item, changes.removal_of(*item)));
      arrive_after(item);
    }
    arrive_after(nullptr);
  }

  StepOutcome play(const ListStep& step) {
    StepOutcome outcome{.step = &step};
    if (step.verb == Verb::Unknown) return block_all(outcome);
    outcome.causes = changes_->removal_of(*step.operation->node);
    // An operation that is deleted has no use for the items that its path leads through.
    if (step.verb == Verb::Reach && !outcome.causes.empty()) return {.step = &step};
    if (!outcome.causes.empty()) outcome.effect = Effect::Goes;
    const Item written = item_for((*step.operation->node)["value"], outcome.causes);
    if (is_operand(*written.node) && step.verb == Verb::Add && !edits_of_subcommand_.empty()) {
      outcome.culprits = edits_of_subcommand_;
      outcome.effect = Effect::Blocks;
    }
    if (step.verb == Verb::Add && !step.index) {
      items_.push_back(written);
      return outcome;
    }
    const auto place = step.index ? find(*step.index, step.verb == Verb::Add) : items_.end();
    for (auto item = items_.begin(); item != place; ++item) {
      append(outcome.causes, item->causes);
      outcome.index += item->will_be_there ? 1 : 0;
    }

    check_operands(outcome, place, *written.node);
    if (step.verb == Verb::Add) {
      items_.insert(place, written);
    } else if (place == items_.end()) {
      outcome.effect = Effect::Blocks;
    } else {
      aim(outcome, *place);
      if (step.verb == Verb::Remove) items_.erase(place);
      if (step.verb == Verb::Replace) {
        *place =
            outcome.effect == Effect::Goes ? item_for(Node::missing(), outcome.causes) : written;
      }
    }

    return outcome;
  }

 private:
  struct Item {
    const Node* node = &Node::missing();
    bool was_there = true;
    bool will_be_there = true;
    /// The fixes that make it come or go.
    Fixes causes;
  };

  static Item item_for(const Node& node, const Fixes& removal) {
    return {.node = &node, .will_be_there = removal.empty(), .causes = removal};
  }

  /// The item that has this position today or, for an insertion, the place behind the one before.
  std::vector<Item>::iterator find(std::size_t position, bool is_insertion) {
    auto item = items_.begin();
    for (; item != items_.end() && position > 0; ++item) position -= item->was_there ? 1 : 0;
    return is_insertion
               ? item
               : std::find_if(item, items_.end(), [](const Item& i) { return i.was_there; });
  }

  /// Flags were edited for the program, the subcommand and the operands that the base has.
  void check_operands(StepOutcome& outcome, std::vector<Item>::iterator place,
                      const Node& written) {
    const Verb verb = outcome.step->verb;
    const bool takes_item =
        (verb == Verb::Remove || verb == Verb::Replace) && place != items_.end();
    const Node& taken = takes_item ? *place->node : Node::missing();
    // A flag without `=` may have the next word as its value.
    const auto next = takes_item ? std::next(place) : place;
    const auto counts = [&](const Node& word) {
      return is_operand(word) || (word.is_scalar() && !contains(word.text(), "=") &&
                                  next != items_.end() && is_operand(*next->node));
    };
    if (verb == Verb::Test || (!counts(written) && !counts(taken))) return;
    // Flags that hold their values may stand before the subcommand.
    const bool moves_operand = is_operand(taken) || is_operand(written);
    const bool may_be_subcommand = std::all_of(items_.begin(), place, [&](const Item& item) {
      return is_operand(*item.node) || (moves_operand && contains(item.node->text(), "="));
    });
    // Another path to the program changes nothing.
    if (base_name(taken.text()) == base_name(written.text())) return;
    append(outcome.culprits, additions_);
    if (may_be_subcommand) append(outcome.culprits, edits_of_words_);
    if (!outcome.culprits.empty()) outcome.effect = Effect::Blocks;
  }

  /// A step of unknown effect relies on every item's position, which only an addition at the end
  /// keeps.
  StepOutcome block_all(StepOutcome outcome) const {
    const auto last = std::find_if(items_.rbegin(), items_.rend(),
                                   [](const Item& item) { return item.was_there; });
    for (auto item = items_.begin(); item != last.base(); ++item) {
      append(outcome.causes, item->causes);
      for (const auto& [edit, cause] : changes_->rewrites_of(*item->node)) {
        if (EntryChanges::reshapes(cause)) outcome.causes.push_back(cause);
      }
    }
    outcome.effect = Effect::Blocks;
    return outcome;
  }

  /// Decides for a step that replaces, removes, tests or reaches `target`.
  void aim(StepOutcome& outcome, const Item& target) const {
    const ListStep& step = *outcome.step;
    Fixes touching = target.causes;
    for (const auto& [edit, cause] : changes_->rewrites_of(*target.node)) {
      if (step.verb == Verb::Test || (step.verb == Verb::Reach && target.node->is_scalar()) ||
          EntryChanges::reshapes(cause) || (step.verb == Verb::Remove && keeps_default(cause)))
        touching.push_back(cause);
      if (step.verb == Verb::Test) outcome.mirrored.push_back(edit);
    }
    append(outcome.causes, touching);

    const auto is_nested = [](const Edit* edit) {
      return edit->node->region->language == Language::List;
    };
    const bool brings_flag = step.verb == Verb::Replace && outcome.effect == Effect::Stays &&
                             (*step.operation->node)["value"].text().starts_with('-');
    // Without its operation, an item that was replaced or removed would come back.
    const bool can_follow =
        target.will_be_there
            ? outcome.effect == Effect::Stays && std::ranges::none_of(outcome.mirrored, is_nested)
            : !brings_flag && step.verb != Verb::Reach;
    // A replacement may write the old word back.
    const bool is_rewritten =
        step.verb == Verb::Reach && target.node->is_scalar() && !touching.empty();
    if (!can_follow || is_rewritten || std::ranges::any_of(touching, EntryChanges::reshapes) ||
        (step.verb == Verb::Remove && target.will_be_there && !touching.empty() &&
         std::ranges::any_of(touching, keeps_default))) {
      outcome.effect = Effect::Blocks;
      append(outcome.culprits, touching);
      append(outcome.culprits, changes_->removal_of(*step.operation->node));
    } else if (!target.will_be_there && outcome.effect != Effect::Blocks) {
      outcome.effect = Effect::Goes;
    }
  }

  const EntryChanges* changes_;
  std::vector<Item> items_;
  /// The fixes that add a word to the list and, in a command, those that remove or change one.
  Fixes additions_;
  Fixes edits_of_words_;
  /// A new subcommand was chosen for the operands that the base has.
  Fixes edits_of_subcommand_;
};

}  // namespace

std::vector<StepOutcome> simulate_positions(const ListHistory& history,
                                            const EntryChanges& changes) {
  PositionSimulation list(history, changes);
  std::vector<StepOutcome> outcomes;
  outcomes.reserve(history.steps.size());
  for (const ListStep& step : history.steps) outcomes.push_back(list.play(step));
  return outcomes;
}

}  // namespace migrate
