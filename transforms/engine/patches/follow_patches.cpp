#include "transforms/engine/patches/follow_patches.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <string>
#include <unordered_map>
#include <utility>

#include "transforms/core/disjoint_sets.hpp"
#include "transforms/engine/patches/position_simulation.hpp"

namespace migrate::flags {
namespace {

/// Collects what patches need of the fixes, and then joins or withholds those.
class PatchFollower {
 public:
  explicit PatchFollower(std::deque<Fix> fixes)
      : fixes_(std::move(fixes)),
        changes_(fixes_),
        groups_(fixes_.size()),
        additions_(fixes_.size()),
        blockers_(fixes_.size()) {}

  void follow(const std::vector<ListHistory>& histories) {
    for (const StepOutcome& outcome : outcomes_over(histories)) carry_out(outcome);
  }

  void follow(const PatchTrace::EntryUse& use) {
    const FixIds& causes = changes_.removal_of(*use.entry);
    if (causes.empty()) return;
    join(causes, changes_.removal_of(*use.operation));
    if (changes_.removal_of(*use.operation).empty()) blockers_[causes.front()] = use.operation;
  }

  /// kustomize refuses an entry of `patchesJson6902` that has no operations, so that goes too.
  void drop_if_emptied(const Patch& patch) {
    if (!patch.is_json() || patch.selector == nullptr) return;
    const Node& entry = *patch.selector->parent;
    if (entry.parent == nullptr || entry.parent->key() != "patchesJson6902") return;
    FixIds causes;
    for (const Node& operation : *patch.body) {
      const auto dropped = dropped_.find(&operation);
      const FixIds& removal =
          dropped != dropped_.end() ? dropped->second : changes_.removal_of(operation);
      if (removal.empty()) return;
      causes.push_back(removal.front());
      join(causes, removal);
    }
    if (causes.empty()) return;
    addition(causes, locate(entry), "this patch has no operation left").edits.remove(entry);
  }

  void file_in(DiagnosticSink& report) && {
    std::map<std::size_t, Fix> joined;
    std::unordered_map<std::size_t, const Node*> blocked;
    for (std::size_t i = 0; i < fixes_.size(); ++i) {
      if (blockers_[i] != nullptr) blocked.try_emplace(groups_.group_of(i), blockers_[i]);
    }
    for (std::size_t i = 0; i < fixes_.size(); ++i) {
      const std::size_t group = groups_.group_of(i);
      if (const auto blocker = blocked.find(group); blocker != blocked.end()) {
        withhold(fixes_[i], *blocker->second, report);
      } else {
        // The strictest timing holds for the whole, so that no part is applied early.
        Fix& whole = joined[group];
        if (whole.rule == nullptr || fixes_[i].rule->timing == Timing::Silent) {
          whole.rule = fixes_[i].rule;
        }
        absorb(whole, fixes_[i]);
        absorb(whole, additions_[i]);
      }
    }
    for (auto& [group, fix] : joined) report.add(std::move(fix));
  }

 private:
  using Effect = StepOutcome::Effect;

  /// One verdict for each operation. It must be the same in every build and for every target.
  std::vector<StepOutcome> outcomes_over(const std::vector<ListHistory>& histories) const {
    std::vector<StepOutcome> outcomes;
    std::unordered_map<const Node*, std::size_t> positions;
    for (const ListHistory& history : histories) {
      for (StepOutcome& outcome : simulate_positions(history, changes_)) {
        const auto [position, is_new] =
            positions.try_emplace(outcome.step->operation, outcomes.size());
        if (is_new) {
          outcomes.push_back(std::move(outcome));
          continue;
        }
        StepOutcome& known = outcomes[position->second];
        const bool agree = known.effect == outcome.effect &&
                           known.mirrored.size() == outcome.mirrored.size() &&
                           (known.effect != Effect::Stays || known.index == outcome.index);
        if (!agree) known.effect = Effect::Blocks;
        std::ranges::copy(outcome.causes, std::back_inserter(known.causes));
      }
    }
    return outcomes;
  }

  void carry_out(const StepOutcome& outcome) {
    const FixIds& causes = outcome.causes;
    const ListStep& step = *outcome.step;
    if (causes.empty()) return;
    join(causes, {});
    if (outcome.effect == Effect::Blocks) {
      blockers_[causes.front()] = step.path;
    } else if (outcome.effect == Effect::Goes) {
      drop(*step.operation, causes);
    } else {
      renumber(outcome);
    }
  }

  void drop(const Node& operation, const FixIds& causes) {
    if (!changes_.removal_of(operation).empty()) return;
    dropped_[&operation] = causes;
    addition(causes, locate_entry(operation), "this operation is aimed at an item that goes")
        .edits.remove(operation);
  }

  void renumber(const StepOutcome& outcome) {
    const ListStep& step = *outcome.step;
    if (step.index && *step.index != outcome.index) {
      addition(
          outcome.causes, locate(*step.path, step.digits),
          fmt::format("item {} of the patched list becomes item {}", *step.index, outcome.index))
          .edits.splice(*step.path, step.digits, std::to_string(outcome.index));
    }
    const Node& expected = (*step.operation)["value"];
    if (outcome.mirrored.empty() || expected.text() != outcome.mirrored.front()->node->text())
      return;
    Fix& mirror = addition(outcome.causes, locate_value(expected),
                           "the item that this operation tests changes");
    for (const Edit* edit : outcome.mirrored)
      mirror.edits.emplace_back(*edit).node = &expected.resolved();
  }

  /// Names one more place in the change that `causes` belong to, and gives its edits.
  Fix& addition(const FixIds& causes, Location where, Interned message) {
    Fix& added = additions_[causes.front()];
    added.rule = fixes_[causes.front()].rule;
    added.also_at(where, message);
    return added;
  }

  void join(const FixIds& some, const FixIds& others) {
    for (const FixIds* causes : {&some, &others}) {
      for (const std::size_t cause : *causes) groups_.join(some.front(), cause);
    }
  }

  static void withhold(const Fix& fix, const Node& blocker, DiagnosticSink& report) {
    const Level level = fix.rule->timing == Timing::Upgrade ? Level::Note : Level::Manual;
    for (const Diagnostic& diagnostic : fix.diagnostics) {
      if (diagnostic.level != Level::Fix) continue;
      report.diagnostics.push_back(
          {fix.rule, level, diagnostic.where,
           fmt::format("{}; a patch in {} counts on the list as it is", diagnostic.message,
                       blocker.region->source->path())});
    }
    report.diagnostics.push_back(
        {fix.rule, level, locate(blocker), "this patch cannot follow the change to its target"});
  }

  std::deque<Fix> fixes_;
  ListChanges changes_;
  DisjointSets groups_;
  /// For each fix: edits to patches, and an operation that forbids it.
  std::vector<Fix> additions_;
  std::vector<const Node*> blockers_;
  std::unordered_map<const Node*, FixIds> dropped_;
};

}  // namespace

void follow_patches(DiagnosticSink found, const PatchTrace& trace, const Index& index,
                    DiagnosticSink& report) {
  std::ranges::move(found.diagnostics, std::back_inserter(report.diagnostics));
  std::ranges::move(found.understood_places, std::back_inserter(report.understood_places));
  PatchFollower follower(std::move(found.fixes));
  follower.follow(trace.lists);
  for (const PatchTrace::EntryUse& use : trace.entry_uses) follower.follow(use);
  for (const Patch& patch : index.patches()) follower.drop_if_emptied(patch);
  std::move(follower).file_in(report);
}

}  // namespace migrate::flags
