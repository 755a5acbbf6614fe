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

/// Collects what patches need of the proposals, and then joins or withholds those.
class PatchKeeper {
 public:
  explicit PatchKeeper(std::deque<Proposal> proposals)
      : proposals_(std::move(proposals)),
        changes_(proposals_),
        groups_(proposals_.size()),
        additions_(proposals_.size()),
        blockers_(proposals_.size()) {}

  void follow(const std::vector<ListHistory>& histories) {
    for (const StepVerdict& verdict : verdicts_over(histories)) carry_out(verdict);
  }

  void follow(const PatchTrace::EntryUse& use) {
    const Causes& causes = changes_.removal_of(*use.entry);
    if (causes.empty()) return;
    join(causes, changes_.removal_of(*use.operation));
    if (changes_.removal_of(*use.operation).empty()) blockers_[causes.front()] = use.operation;
  }

  /// kustomize refuses an entry of `patchesJson6902` that has no operations, so that goes too.
  void drop_if_emptied(const Patch& patch) {
    if (!patch.is_json() || patch.selector == nullptr) return;
    const Node& entry = *patch.selector->parent;
    if (entry.parent == nullptr || entry.parent->key() != "patchesJson6902") return;
    Causes causes;
    for (const Node& operation : *patch.body) {
      const auto dropped = dropped_.find(&operation);
      const Causes& removal =
          dropped != dropped_.end() ? dropped->second : changes_.removal_of(operation);
      if (removal.empty()) return;
      causes.push_back(removal.front());
      join(causes, removal);
    }
    if (causes.empty()) return;
    addition(causes, locate(entry), "this patch has no operation left").edits.remove(entry);
  }

  void file_in(Report& report) && {
    std::map<std::size_t, Proposal> joined;
    std::unordered_map<std::size_t, const Node*> blocked;
    for (std::size_t i = 0; i < proposals_.size(); ++i) {
      if (blockers_[i] != nullptr) blocked.try_emplace(groups_.group_of(i), blockers_[i]);
    }
    for (std::size_t i = 0; i < proposals_.size(); ++i) {
      const std::size_t group = groups_.group_of(i);
      if (const auto blocker = blocked.find(group); blocker != blocked.end()) {
        withhold(proposals_[i], *blocker->second, report);
      } else {
        // The strictest timing holds for the whole, so that no part is applied early.
        Proposal& whole = joined[group];
        if (whole.rule == nullptr || proposals_[i].rule->timing == Timing::Silent) {
          whole.rule = proposals_[i].rule;
        }
        absorb(whole, proposals_[i]);
        absorb(whole, additions_[i]);
      }
    }
    for (auto& [group, proposal] : joined) report.add(std::move(proposal));
  }

 private:
  using Fate = StepVerdict::Fate;

  /// One verdict for each operation. It must be the same in every build and for every target.
  std::vector<StepVerdict> verdicts_over(const std::vector<ListHistory>& histories) const {
    std::vector<StepVerdict> verdicts;
    std::unordered_map<const Node*, std::size_t> positions;
    for (const ListHistory& history : histories) {
      for (StepVerdict& verdict : replay(history, changes_)) {
        const auto [position, is_new] =
            positions.try_emplace(verdict.step->operation, verdicts.size());
        if (is_new) {
          verdicts.push_back(std::move(verdict));
          continue;
        }
        StepVerdict& known = verdicts[position->second];
        const bool agree = known.fate == verdict.fate &&
                           known.mirrored.size() == verdict.mirrored.size() &&
                           (known.fate != Fate::Stays || known.index == verdict.index);
        if (!agree) known.fate = Fate::Blocks;
        std::ranges::copy(verdict.causes, std::back_inserter(known.causes));
      }
    }
    return verdicts;
  }

  void carry_out(const StepVerdict& verdict) {
    const Causes& causes = verdict.causes;
    const ListStep& step = *verdict.step;
    if (causes.empty()) return;
    join(causes, {});
    if (verdict.fate == Fate::Blocks) {
      blockers_[causes.front()] = step.path;
    } else if (verdict.fate == Fate::Goes) {
      drop(*step.operation, causes);
    } else {
      renumber(verdict);
    }
  }

  void drop(const Node& operation, const Causes& causes) {
    if (!changes_.removal_of(operation).empty()) return;
    dropped_[&operation] = causes;
    addition(causes, locate_entry(operation), "this operation is aimed at an item that goes")
        .edits.remove(operation);
  }

  void renumber(const StepVerdict& verdict) {
    const ListStep& step = *verdict.step;
    if (step.index && *step.index != verdict.index) {
      addition(
          verdict.causes, locate(*step.path, step.digits),
          fmt::format("item {} of the patched list becomes item {}", *step.index, verdict.index))
          .edits.splice(*step.path, step.digits, std::to_string(verdict.index));
    }
    const Node& expected = (*step.operation)["value"];
    if (verdict.mirrored.empty() || expected.text() != verdict.mirrored.front()->node->text())
      return;
    Proposal& mirror = addition(verdict.causes, locate_value(expected),
                                "the item that this operation tests changes");
    for (const Edit* edit : verdict.mirrored)
      mirror.edits.emplace_back(*edit).node = &expected.resolved();
  }

  /// Names one more place in the change that `causes` belong to, and gives its edits.
  Proposal& addition(const Causes& causes, Location where, Interned message) {
    Proposal& added = additions_[causes.front()];
    added.rule = proposals_[causes.front()].rule;
    added.also_at(where, message);
    return added;
  }

  void join(const Causes& some, const Causes& others) {
    for (const Causes* causes : {&some, &others}) {
      for (const std::size_t cause : *causes) groups_.join(some.front(), cause);
    }
  }

  static void withhold(const Proposal& proposal, const Node& blocker, Report& report) {
    const Level level = proposal.rule->timing == Timing::Upgrade ? Level::Note : Level::Manual;
    for (const Remark& remark : proposal.remarks) {
      if (remark.level != Level::Fix) continue;
      report.remarks.push_back({proposal.rule, level, remark.where,
                                fmt::format("{}; a patch in {} counts on the list as it is",
                                            remark.message, blocker.region->source->path())});
    }
    report.remarks.push_back({proposal.rule, level, locate(blocker),
                              "this patch cannot follow the change to its target"});
  }

  std::deque<Proposal> proposals_;
  ListChanges changes_;
  DisjointSets groups_;
  /// For each proposal: edits to patches, and an operation that forbids it.
  std::vector<Proposal> additions_;
  std::vector<const Node*> blockers_;
  std::unordered_map<const Node*, Causes> dropped_;
};

}  // namespace

void keep_patches_aimed(Report found, const PatchTrace& trace, const Index& index, Report& report) {
  std::ranges::move(found.remarks, std::back_inserter(report.remarks));
  std::ranges::move(found.understood_places, std::back_inserter(report.understood_places));
  PatchKeeper keeper(std::move(found.proposals));
  keeper.follow(trace.lists);
  for (const PatchTrace::EntryUse& use : trace.entry_uses) keeper.follow(use);
  for (const Patch& patch : index.patches()) keeper.drop_if_emptied(patch);
  std::move(keeper).file_in(report);
}

}  // namespace migrate::flags
