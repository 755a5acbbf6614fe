#include "transforms/engine/permissions.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace migrate {
namespace {

std::string why_unwritable(const IndexedFile& file) {
  if (!file.source.file().selected) {
    return fmt::format("it needs an edit in {}, which is outside the paths to migrate",
                       file.path());
  }
  if (file.encrypted)
    return fmt::format("{} is encrypted with SOPS, which checks all its values", file.path());
  return fmt::format("it needs an edit in {}, which is skipped ({})", file.path(),
                     file.skip_reason);
}

void check_timing(PendingResults& pending, Fix& fix, const Selection& selection) {
  const Rule& rule = *fix.rule;
  if (rule.timing == Timing::Optional && !selection.is_requested(rule)) {
    pending.withhold(fix, fmt::format("it still works (--only {} rewrites it)", rule.id),
                     Level::Note);
  } else if (rule.timing == Timing::Silent && !selection.crosses(rule.product, rule.breaks)) {
    pending.withhold(
        fix, selection.from(rule.product)
                 ? "the running release has the new behaviour already, which the edit would change"
                 : fmt::format(
                       "the edit is right only when upgrading from before {} (say so with --from)",
                       rule.breaks.text()));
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
        (has_diagnostic[file->source.number] || !stored.skip_reason.empty())) {
      skipped.push_back({file->path(), file->skip_reason});
    }
  }
  std::sort(skipped.begin(), skipped.end(),
            [](const Skipped& a, const Skipped& b) { return a.path < b.path; });
  return skipped;
}

void withhold_unpermitted(PendingResults& pending, const Selection& selection) {
  const bool has_locked = !std::ranges::all_of(pending.index->files(), &IndexedFile::is_writable);
  for (Fix& fix : pending.fixes) {
    if (is_open(fix)) check_timing(pending, fix, selection);
    const auto locked = std::ranges::find_if(fix.edits, [&](const Edit& edit) {
      return has_locked && !pending.index->file_of(*edit.node).is_writable();
    });
    if (locked != fix.edits.end()) {
      pending.withhold(fix, why_unwritable(pending.index->file_of(*locked->node)));
    } else if (!fix.risk.empty() && selection.options().unsafe == Unsafe::Report) {
      pending.withhold(fix, needs_unsafe(fix.risk));
    }
  }
}

}  // namespace migrate
