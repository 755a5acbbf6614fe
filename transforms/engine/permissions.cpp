#include "transforms/engine/permissions.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace migrate {
namespace {

std::string why_unwritable(const Contents& file) {
  if (!file.source.file().selected) {
    return fmt::format("it needs an edit in {}, which is outside the paths to migrate",
                       file.path());
  }
  if (file.encrypted)
    return fmt::format("{} is encrypted with SOPS, which checks all its values", file.path());
  return fmt::format("it needs an edit in {}, which is skipped ({})", file.path(),
                     file.skip_reason);
}

void check_timing(Docket& docket, Proposal& proposal, const Selection& selection) {
  const Rule& rule = *proposal.rule;
  if (rule.timing == Timing::Optional && !selection.is_requested(rule)) {
    docket.withhold(proposal, fmt::format("it still works (--only {} rewrites it)", rule.id),
                    Level::Note);
  } else if (rule.timing == Timing::Silent && !selection.crosses(rule.product, rule.breaks)) {
    docket.withhold(
        proposal,
        selection.from(rule.product)
            ? "the running release has the new behaviour already, which the edit would change"
            : fmt::format(
                  "the edit is right only when upgrading from before {} (say so with --from)",
                  rule.breaks.text()));
  }
}

}  // namespace

std::vector<Skipped> list_skipped(const Docket& docket) {
  const std::vector<Contents*>& files = docket.index->files();
  std::vector<bool> is_remarked(files.size());
  const auto mark = [&](const Remark& remark) {
    if (remark.level != Level::Note || remark.explains_skip)
      is_remarked[remark.where.source->number] = true;
  };
  std::for_each(docket.remarks.begin(), docket.remarks.end(), mark);
  for (const Proposal& proposal : docket.proposals) {
    std::for_each(proposal.remarks.begin(), proposal.remarks.end(), mark);
  }
  std::vector<Skipped> skipped;
  for (const Contents* file : files) {
    const File& stored = file->source.file();
    if (stored.selected && !file->skip_reason.empty() &&
        (is_remarked[file->source.number] || !stored.skip_reason.empty())) {
      skipped.push_back({file->path(), file->skip_reason});
    }
  }
  std::sort(skipped.begin(), skipped.end(),
            [](const Skipped& a, const Skipped& b) { return a.path < b.path; });
  return skipped;
}

void withhold_unpermitted(Docket& docket, const Selection& selection) {
  const bool has_locked = !std::ranges::all_of(docket.index->files(), &Contents::is_writable);
  for (Proposal& proposal : docket.proposals) {
    if (is_open(proposal)) check_timing(docket, proposal, selection);
    const auto locked = std::ranges::find_if(proposal.edits, [&](const Edit& edit) {
      return has_locked && !docket.index->contents_of(*edit.node).is_writable();
    });
    if (locked != proposal.edits.end()) {
      docket.withhold(proposal, why_unwritable(docket.index->contents_of(*locked->node)));
    } else if (!proposal.risk.empty() && selection.options().unsafe == Unsafe::Report) {
      docket.withhold(proposal, needs_unsafe(proposal.risk));
    }
  }
}

}  // namespace migrate
