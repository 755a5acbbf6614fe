#include "transforms/engine/findings.hpp"

#include <algorithm>
#include <cstdint>
#include <set>
#include <span>
#include <tuple>

#include "transforms/core/parallel.hpp"

namespace migrate {
namespace {

constexpr std::uint32_t kNoProposal = UINT32_MAX;

struct Entry {
  const Remark* remark;
  /// Its proposal's position in the docket.
  std::uint32_t proposal;
  bool is_main;

  auto identity() const {
    return std::tie(remark->where.span.begin, remark->level, remark->rule->id, remark->message,
                    proposal);
  }
};

void sort_and_drop_repeats(std::vector<Entry>& entries) {
  std::stable_sort(entries.begin(), entries.end(),
                   [](const Entry& a, const Entry& b) { return a.identity() < b.identity(); });
  const auto repeats = [](const Entry& a, const Entry& b) { return a.identity() == b.identity(); };
  entries.erase(std::unique(entries.begin(), entries.end(), repeats), entries.end());
}

/// Gives the findings that were made of one file's entries their lines and columns.
void place(const std::vector<Entry>& entries, std::span<Finding> findings) {
  if (entries.empty()) return;
  LineIndex lines(entries.front().remark->where.source->text());
  for (std::size_t i = 0; i < entries.size(); ++i) {
    const Span span = entries[i].remark->where.span;
    findings[i].begin = lines.position(span.begin);
    findings[i].end = LineIndex(lines).position(span.end);
  }
}

std::vector<std::vector<Entry>> entries_by_file(const Docket& docket) {
  const std::vector<Contents*>& files = docket.index->files();
  std::vector<std::vector<Entry>> by_file(files.size());
  const auto add = [&](const Remark& remark, std::uint32_t proposal, bool is_main) {
    const std::size_t file = remark.where.source->number;
    const bool is_shown =
        remark.explains_skip ? files[file]->source.file().selected : files[file]->is_in_scope();
    if (is_shown) by_file[file].push_back({&remark, proposal, is_main});
    return is_shown;
  };
  for (std::uint32_t i = 0; i < docket.proposals.size(); ++i) {
    bool has_main = false;
    for (const Remark& remark : docket.proposals[i].remarks) has_main |= add(remark, i, !has_main);
  }
  for (const Remark& remark : docket.remarks) add(remark, kNoProposal, false);
  parallel_in_runs(files.size(), 16, [&](std::size_t i) { sort_and_drop_repeats(by_file[i]); });
  std::erase_if(by_file, [](const std::vector<Entry>& entries) { return entries.empty(); });
  std::sort(by_file.begin(), by_file.end(), [](const auto& a, const auto& b) {
    return a.front().remark->where.source->path() < b.front().remark->where.source->path();
  });
  return by_file;
}

}  // namespace

Verdict to_verdict(const Docket& docket, std::vector<Finding> extra) {
  std::vector<std::vector<Entry>> by_file = entries_by_file(docket);
  Verdict verdict;
  verdict.changes.reserve(docket.proposals.size());
  std::vector<std::uint32_t> change_of(docket.proposals.size());
  std::size_t count = extra.size();
  for (const std::vector<Entry>& entries : by_file) {
    count += entries.size();
    for (const Entry& entry : entries) {
      if (!entry.is_main) continue;
      const Proposal& proposal = docket.proposals[entry.proposal];
      change_of[entry.proposal] = static_cast<std::uint32_t>(verdict.changes.size());
      verdict.changes.push_back({proposal.rule, {}, proposal.risk});
      verdict.changes.back().findings.reserve(proposal.remarks.size());
      verdict.proposals.push_back(&proposal);
    }
  }

  std::set<std::pair<const Rule*, Interned>> said;
  verdict.findings.reserve(count);
  std::vector<std::size_t> starts;
  auto next_extra = extra.begin();
  for (std::vector<Entry>& entries : by_file) {
    const std::string& path = entries.front().remark->where.source->path();
    while (next_extra != extra.end() && next_extra->path < path)
      verdict.findings.push_back(*next_extra++);
    starts.push_back(verdict.findings.size());
    std::erase_if(entries, [&](const Entry& entry) {
      return entry.remark->once && !said.emplace(entry.remark->rule, entry.remark->message).second;
    });
    for (const Entry& entry : entries) {
      const Remark& remark = *entry.remark;
      std::optional<std::uint32_t> change;
      if (entry.proposal != kNoProposal) {
        change = change_of[entry.proposal];
        std::vector<std::size_t>& own = verdict.changes[*change].findings;
        own.insert(entry.is_main ? own.begin() : own.end(), verdict.findings.size());
      }
      verdict.findings.push_back({remark.rule, remark.level, path, {}, {}, remark.message, change});
    }
  }
  verdict.findings.insert(verdict.findings.end(), next_extra, extra.end());
  parallel_in_runs(by_file.size(), 16, [&](std::size_t i) {
    place(by_file[i], std::span(verdict.findings).subspan(starts[i]));
  });
  return verdict;
}

}  // namespace migrate
