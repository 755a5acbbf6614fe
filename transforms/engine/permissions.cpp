#include "transforms/engine/permissions.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "transforms/core/path.hpp"
#include "transforms/core/text.hpp"

namespace migrate {
namespace {

std::string why_unwritable(const IndexedFile& file) {
  if (!file.source.file().selected) {
    return fmt::format("it needs an edit in {}, which is outside the paths to migrate",
                       file.path());
  }
  if (file.skip_reason.empty() && file.is_generated())
    return fmt::format("{} is generated, so the change belongs in its source", file.path());
  if (file.encrypted)
    return fmt::format("{} is encrypted with SOPS, which checks all its values", file.path());
  return fmt::format("it needs an edit in {}, which is skipped ({})", file.path(),
                     file.skip_reason);
}

bool is_unrequested(const Rule& rule, const Selection& selection) {
  return rule.timing == Timing::Optional && !selection.is_requested(rule);
}

void check_timing_and_risk(PendingResults& pending, Fix& fix, const Selection& selection) {
  const Rule& rule = *fix.rule;
  if (is_unrequested(rule, selection)) {
    pending.withhold({&fix}, fmt::format("it still works (--only {} rewrites it)", rule.id),
                     Level::Note);
  } else if (rule.timing == Timing::Silent && !selection.crosses(rule)) {
    pending.withhold(
        {&fix},
        selection.from(rule.product)
            ? "the running release has the new behaviour already, which the edit would change"
            : fmt::format(
                  "the edit is right only when upgrading from before {} (say so with --from)",
                  rule.breaks.text()));
  } else if (rule.with_pins && !selection.options().pins) {
    pending.withhold({&fix}, "it must change together with the pinned version (--pins does both)");
  } else if (!fix.risk.empty() && selection.options().unsafe == Unsafe::Report) {
    pending.withhold({&fix}, fmt::format("{} (--unsafe makes the edit)", fix.risk.view()));
  }
}

/// Pins turn on the rules about an old default, but never justify writing it out.
void withhold_old_default(PendingResults& pending, Fix& fix, const Selection& selection) {
  const Rule* rule = fix.rule;
  if (rule == nullptr || rule->timing != Timing::Default || selection.from(rule->product)) return;
  if (selection.options().pins) {
    // Once the pins are raised, no later run can tell that the default has changed.
    pending.withhold({&fix}, fmt::format("only the pins say that the upgrade starts before {} "
                                         "(--from makes the edit)",
                                         rule->breaks.text()));
  } else {
    PendingResults::drop({&fix});
  }
}

}  // namespace

std::vector<Skipped> list_skipped(const PendingResults& pending) {
  const std::vector<IndexedFile*>& files = pending.index->files();
  std::vector<bool> has_diagnostic(files.size());
  const auto mark = [&](const Diagnostic& diagnostic) {
    if (diagnostic.level != Level::Note || diagnostic.explains_skip)
      has_diagnostic[diagnostic.where.source->number] = true;
  };
  std::for_each(pending.diagnostics.begin(), pending.diagnostics.end(), mark);
  for (const Fix& fix : pending.fixes) {
    std::for_each(fix.diagnostics.begin(), fix.diagnostics.end(), mark);
  }
  std::vector<Skipped> skipped;
  for (const IndexedFile* file : files) {
    const File& stored = file->source.file();
    if (stored.selected && !file->skip_reason.empty() &&
        (has_diagnostic[file->source.number] ||
         (!stored.skip_reason.empty() && !has(kKustomizationNames, base_name(stored.path))))) {
      skipped.push_back({file->path(), file->skip_reason});
    }
  }
  std::sort(skipped.begin(), skipped.end(),
            [](const Skipped& a, const Skipped& b) { return a.path < b.path; });
  return skipped;
}

void withhold_unpermitted(PendingResults& pending, const Selection& selection) {
  for (Fix& fix : pending.fixes) {
    withhold_old_default(pending, fix, selection);
    if (fix.blocker.empty() || fix.is_withheld) continue;
    // What only matters during the upgrade breaks nothing if it stays.
    const bool is_harmless = fix.rule != nullptr && fix.rule->timing == Timing::Upgrade;
    pending.withhold({&fix}, fix.blocker, is_harmless ? Level::Note : fix.level_if_blocked);
  }
  for (Fix& fix : pending.fixes) {
    if (!fix.is_withheld && !fix.edits.empty()) check_timing_and_risk(pending, fix, selection);
  }
  // A form that keeps working needs nobody, unless its rewrite was asked for.
  for (Diagnostic& diagnostic : pending.diagnostics) {
    if (is_unrequested(*diagnostic.rule, selection)) diagnostic.level = Level::Note;
  }
}

void withhold_unwritable(PendingResults& pending) {
  const Index& index = *pending.index;
  if (std::ranges::all_of(index.files(), &IndexedFile::is_writable)) return;
  for (const std::vector<Fix*>& change : pending.changes()) {
    for (const Fix* fix : change) {
      const auto locked = std::ranges::find_if(
          fix->edits, [&](const Edit& edit) { return !index.file_of(*edit.node).is_writable(); });
      if (locked != fix->edits.end())
        pending.withhold(change, why_unwritable(index.file_of(*locked->node)));
    }
  }
}

}  // namespace migrate
