#include "transforms/engine/patches/follow_patches.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <unordered_map>
#include <utility>

#include <optional>
#include "transforms/core/text.hpp"
#include "transforms/engine/patches/layers.hpp"
#include "transforms/engine/patches/position_simulation.hpp"

namespace migrate {
namespace {

using Effect = StepOutcome::Effect;

/// One outcome for each operation. It must be the same in every build and for every target.
std::vector<StepOutcome> outcomes_of(const std::vector<ListHistory>& histories,
                                     const EntryChanges& changes) {
  std::vector<StepOutcome> outcomes;
  std::map<std::pair<const Node*, Span>, std::size_t> positions;
  for (const ListHistory& history : histories) {
    for (StepOutcome& outcome : simulate_positions(history, changes)) {
      const ListStep& step = *outcome.step;
      const auto [position, is_new] =
          positions.try_emplace({step.path, step.digits}, outcomes.size());
      // Nothing follows a step of unknown effect, so the lists that it blocks have nothing in
      // common.
      if (is_new || step.verb == Operation::Verb::Unknown) {
        outcomes.push_back(std::move(outcome));
        continue;
      }
      StepOutcome& known = outcomes[position->second];
      const bool agree = known.effect == outcome.effect &&
                         known.mirrored.size() == outcome.mirrored.size() &&
                         (known.effect != Effect::Stays || known.index == outcome.index);
      if (!agree) known.effect = Effect::Blocks;
      std::ranges::copy(outcome.causes, std::back_inserter(known.causes));
      std::ranges::copy(outcome.culprits, std::back_inserter(known.culprits));
    }
  }
  return outcomes;
}

class PatchFollower {
 public:
  explicit PatchFollower(PendingResults& pending) : pending_(pending), changes_(pending.fixes) {}

  /// Returns false if it had to withhold a fix. That changes what the patches need, so nothing
  /// else is done then.
  bool run(const Builds& builds) {
    const PatchTrace& trace = builds.trace();
    const std::optional<std::vector<Fixes>> layered = fixes_across_layers(pending_);
    if (!layered) return false;
    for (const Fixes& fixes : *layered) link(fixes);
    for (const BuiltContainer& container : trace.containers) check_additions(container);
    for (const StepOutcome& outcome : outcomes_of(trace.lists, changes_)) follow(outcome);
    for (const EntryUse& use : trace.entry_uses) follow(use);
    for (const Patch& patch : builds.patches()) drop_if_emptied(patch);
    for (const Obstacle& obstacle : obstacles_) withhold(obstacle);

    if (!obstacles_.empty() || withhold_with_other_layers(pending_)) return false;
    for (const auto& [fix, other] : links_) fix->link(*other);
    pending_.append(follow_ups_);
    return true;
  }

 private:
  struct Obstacle {
    Fixes fixes;
    /// The part of a patch that cannot follow the fixes, and what it does.
    const Node* place;
    std::string_view does;
  };

  void block(const Fixes& fixes, const Node* place, std::string_view does) {
    if (!fixes.empty()) obstacles_.push_back({fixes, place, does});
  }

  void link(const Fixes& some, const Fixes& others = {}) {
    for (const Fixes* fixes : {&some, &others}) {
      for (Fix* fix : *fixes) links_.emplace_back(fix, some.front());
    }
  }

  /// Adds a fix in a patch to the change that `causes` belong to.
  Edits& follow_up(const Fixes& causes, Location where, Interned message) {
    Fix& added = follow_ups_.add({causes.front()->rule});
    added.detail(where, message);
    links_.emplace_back(&added, causes.front());
    return added.edits;
  }

  void follow(const StepOutcome& outcome) {
    const Fixes& causes = outcome.culprits.empty() ? outcome.causes : outcome.culprits;
    const ListStep& step = *outcome.step;
    if (causes.empty()) return;
    link(causes);
    if (outcome.effect == Effect::Blocks) {
      block(causes, step.path, "counts the items of this list");
    } else if (outcome.effect == Effect::Stays) {
      renumber(outcome);
    } else if (const Node& operation = *step.operation->node; removal_of(operation).empty()) {
      dropped_[&operation] = causes;
      follow_up(causes, locate_entry(operation), "this operation is aimed at an item that goes")
          .remove(operation);
    }
  }

  void renumber(const StepOutcome& outcome) {
    const ListStep& step = *outcome.step;
    if (step.index && *step.index != outcome.index) {
      follow_up(
          outcome.causes, locate(*step.path, step.digits),
          fmt::format("item {} of the patched list becomes item {}", *step.index, outcome.index))
          .splice(*step.path, step.digits, std::to_string(outcome.index));
    }
    const Node& expected = (*step.operation->node)["value"];
    if (outcome.mirrored.empty() || expected.text() != outcome.mirrored.front()->node->text())
      return;
    Edits& mirror = follow_up(outcome.causes, locate_value(expected),
                              "the item that this operation tests changes");
    for (const Edit* edit : outcome.mirrored)
      mirror.emplace_back(*edit).node = &expected.resolved();
  }

  const Fixes& removal_of(const Node& operation) const {
    const auto dropped = dropped_.find(&operation);
    return dropped != dropped_.end() ? dropped->second : changes_.removal_of(operation);
  }

  /// The fixes that edit a patch where it uses an entry, and so have taken care of that use.
  Fixes fixes_of(const EntryUse& use) const {
    Fixes fixes = changes_.moves_of(*use.user);
    for (const auto& [edit, cause] : changes_.rewrites_of(*use.path)) {
      if (use.path != use.user || use.type != EntryUse::Type::Merges) fixes.push_back(cause);
    }
    for (const Node* node = use.user; node != nullptr; node = node->parent)
      std::ranges::copy(removal_of(*node), std::back_inserter(fixes));
    return fixes;
  }

  /// A tested value and what the test expects change together.
  void follow_test(const EntryUse& use) {
    Fixes of_value = changes_.changes_within(*use.entry);
    for (const Node* part : use.merged_in) {
      std::ranges::copy(changes_.changes_within(*part), std::back_inserter(of_value));
      for (const Node* node = part; node != nullptr; node = node->parent) {
        std::ranges::copy(changes_.moves_of(*node), std::back_inserter(of_value));
        std::ranges::copy(changes_.removal_of(*node), std::back_inserter(of_value));
      }
    }
    Fixes of_test = changes_.changes_within((*use.user)["value"]);
    if (of_value.empty() && of_test.empty()) return;
    if (!of_value.empty()) std::ranges::copy(fixes_of(use), std::back_inserter(of_test));
    if (of_value.empty() || of_test.empty()) {
      block(of_value.empty() ? of_test : of_value, use.path, "tests this value as it is now");
    } else {
      link(of_value, of_test);
    }
  }

  void follow(const EntryUse& use) {
    if (use.type == EntryUse::Type::Compares) {
      follow_test(use);
    } else if (use.type == EntryUse::Type::Deletes) {
      block(changes_.requirers_of(*use.entry, use.key), use.path,
            "deletes a field that the edit depends on");
    } else if (use.type == EntryUse::Type::Fills) {
      if (use.entry->key() == "value" && (*use.entry->parent)["op"])
        block(changes_.removal_of(*use.entry->parent), use.path,
              "needs the field that an operation adds");
      if (use.entry->is_scalar() && fixes_of(use).empty())
        block(changes_.changes_within(*use.entry), use.path, "may write the old value back");
    } else {
      follow_move(use);
    }
  }

  void follow_move(const EntryUse& use) {
    const bool is_merged_item = use.type == EntryUse::Type::Needs && use.user == use.path;
    if (is_merged_item && removal_of(*use.entry).empty())
      block(removal_of(*use.user), use.path, "merges this entry into one that stays");
    Fixes causes = changes_.moves_of(*use.entry);
    // A patch that writes an entry anew can do without an old one that held nothing.
    const bool is_spared =
        use.type == EntryUse::Type::Merges || (use.type == EntryUse::Type::Overwrites &&
                                               use.entry->size() == 0 && use.entry->text().empty());
    if (causes.empty() && !is_spared) causes = changes_.removal_of(*use.entry);

    if (causes.empty()) return;
    const Fixes own = fixes_of(use);
    link(causes, own);
    if (own.empty()) block(causes, use.path, "uses this field where it is now");
  }

  /// Kustomize refuses a patch that has no operations, so its entry goes too.
  void drop_if_emptied(const Patch& patch) {
    if (!patch.is_json()) return;
    Fixes causes;
    for (const Node& operation : *patch.body) {
      if (removal_of(operation).empty()) return;
      std::ranges::copy(removal_of(operation), std::back_inserter(causes));
    }
    if (causes.empty()) return;
    link(causes);
    if (patch.holder->parent == nullptr) {
      block(causes, patch.holder, "would be a transformer without operations");
    } else {
      follow_up(causes, locate(*patch.holder), "this patch has no operation left")
          .remove(*patch.holder);
    }
  }

  /// A flag that a fix adds must not compete with one that another layer gives the same container.
  void check_additions(const BuiltContainer& container) {
    for (const Node* list : container.lists) {
      for (const auto& [insertion, cause] : changes_.insertions_in(*list)) {
        const auto& values = changes_.rewrites_of(*insertion->node);
        const std::string_view flag = values.empty() ? "" : values.front().edit->text.view();
        if (!flag.starts_with("--")) continue;
        for (const Setting& rival :
             find_flags(container.words, flag.substr(2, flag.find('=') - 2))) {
          if (rival.name_node->parent != list)
            block({cause}, rival.name_node, "gives the container the same flag");
        }
      }
    }
  }

  void withhold(const Obstacle& obstacle) {
    if (std::ranges::all_of(obstacle.fixes, &Fix::is_withheld)) return;
    const Location where = locate(*obstacle.place);

    pending_.withhold(obstacle.fixes,
                      fmt::format("a patch at {} {}", place_text(where), obstacle.does));
    pending_.note(*obstacle.fixes.front()->rule, where,
                  "this patch cannot follow the change to its target, so edit both by hand");
  }

  PendingResults& pending_;
  EntryChanges changes_;

  std::vector<Obstacle> obstacles_;

  std::vector<std::pair<Fix*, Fix*>> links_;
  DiagnosticSink follow_ups_;
  /// The operations that this stage removes.
  std::unordered_map<const Node*, Fixes> dropped_;
};

}  // namespace

void follow_patches(PendingResults& pending) {
  const Builds& builds = pending.index->builds();
  const PatchTrace& trace = builds.trace();
  bool is_done = builds.applications().empty() && trace.lists.empty() && trace.entry_uses.empty() &&
                 trace.containers.empty();
  while (!is_done) is_done = PatchFollower(pending).run(builds);
}

}  // namespace migrate
