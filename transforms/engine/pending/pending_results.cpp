#include "transforms/engine/pending/pending_results.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "transforms/core/disjoint_sets.hpp"
#include "transforms/core/text.hpp"

namespace migrate {
namespace {

constexpr std::string_view kBeforeReason = "; left as it is because ";

/// Marks the fixes and their dependents as withheld, and returns those that were not before.
std::vector<Fix*> mark_withheld(const std::vector<Fix*>& roots) {
  std::vector<Fix*> marked;
  const auto mark = [&](Fix* fix) {
    if (!std::exchange(fix->is_withheld, true)) marked.push_back(fix);
  };
  std::ranges::for_each(roots, mark);
  for (std::size_t i = 0; i < marked.size(); ++i) {  // NOLINT(modernize-loop-convert): it grows
    for (const Fix::Dependent& dependent : marked[i]->dependents) mark(dependent.fix);
  }
  return marked;
}

}  // namespace

void PendingResults::withhold(const std::vector<Fix*>& roots, Interned reason, Level level) {
  const std::vector<Fix*> withheld = mark_withheld(roots);
  // Details are left out, unless nothing else would be shown.
  bool is_shown = !withheld.empty() && withheld.front()->is_blocker_reported;
  for (const bool details : {false, true}) {
    for (Fix* fix : withheld) {
      fix->blocker = reason;
      for (const Diagnostic& mended : fix->diagnostics) {
        if (mended.level != Level::Fix || mended.is_detail != details || (details && is_shown))
          continue;
        is_shown |= index->file_of(*mended.where.source).is_in_scope();
        if (!withheld_places_.emplace(mended.where.source, mended.where.span).second) continue;
        diagnostics.push_back(
            {mended.rule, fix->rule == withheld.front()->rule ? level : Level::Manual, mended.where,
             fmt::format("{}{}{}", mended.message.view(), kBeforeReason, reason.view())});
      }
    }
  }
}

std::string_view without_reason(Interned message) {
  return message.view().substr(0, message.view().find(kBeforeReason));
}

void PendingResults::drop(const std::vector<Fix*>& roots) { mark_withheld(roots); }

ByPlace<Fix*> PendingResults::fixes_that_need_their_layers() {
  const auto deletes = [](const Edit& edit) { return edit.op == Edit::Op::Remove; };
  ByPlace<Fix*> found;
  for (Fix& fix : fixes) {
    if (fix.is_withheld || fix.rule == nullptr || fix.rule->timing == Timing::Default ||
        std::ranges::all_of(fix.edits, deletes))
      continue;
    for (const Diagnostic& diagnostic : fix.diagnostics) found.add(diagnostic.where, &fix);
  }
  return found;
}

std::vector<std::vector<Fix*>> PendingResults::changes() {
  std::uint32_t count = 0;
  for (Fix& fix : fixes) fix.number = count++;
  DisjointSets sets(count);
  for (const Fix& fix : fixes) {
    for (const auto& [dependent, is_same_change] : fix.dependents) {
      if (is_same_change && !dependent->is_withheld) sets.join(fix.number, dependent->number);
    }
  }
  std::vector<std::vector<Fix*>> changes;
  std::vector<std::size_t> change_of(count, npos);
  for (Fix& fix : fixes) {
    if (fix.is_withheld || fix.edits.empty()) continue;
    std::size_t& change = change_of[sets.group_of(fix.number)];
    if (change == npos) {
      change = changes.size();
      changes.emplace_back();
    }
    changes[change].push_back(&fix);
  }
  return changes;
}

}  // namespace migrate
