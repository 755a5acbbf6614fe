#include "transforms/engine/findings.hpp"

#include <algorithm>
#include <set>
#include <tuple>

#include "transforms/core/parallel.hpp"
#include "transforms/core/text.hpp"

namespace migrate {
namespace {

struct Entry {
  const Remark* remark;
  /// Its proposal's position in the docket, or npos.
  std::size_t proposal;
  bool is_main;
  Position begin;
  Position end;

  auto identity() const {
    return std::tie(remark->where.span.begin, remark->level, remark->rule->id, remark->message,
                    proposal);
  }
};

void sort_and_place(std::vector<Entry>& entries, std::string_view text) {
  std::stable_sort(entries.begin(), entries.end(),
                   [](const Entry& a, const Entry& b) { return a.identity() < b.identity(); });
  const auto repeats = [](const Entry& a, const Entry& b) { return a.identity() == b.identity(); };
  entries.erase(std::unique(entries.begin(), entries.end(), repeats), entries.end());
  LineIndex lines(text);
  for (Entry& entry : entries) {
    entry.begin = lines.position(entry.remark->where.span.begin);
    entry.end = LineIndex(lines).position(entry.remark->where.span.end);
  }
}

std::vector<std::vector<Entry>> entries_by_file(const Docket& docket) {
  const std::vector<Contents*>& files = docket.index->files();
  std::vector<std::vector<Entry>> by_file(files.size());
  const auto add = [&](const Remark& remark, std::size_t proposal, bool is_main) {
    const std::size_t file = remark.where.source->number;
    const bool is_shown =
        remark.explains_skip ? files[file]->source.file().selected : files[file]->is_in_scope();
    if (is_shown) by_file[file].push_back({&remark, proposal, is_main});
    return is_shown;
  };
  for (std::size_t i = 0; i < docket.proposals.size(); ++i) {
    bool has_main = false;
    for (const Remark& remark : docket.proposals[i].remarks) has_main |= add(remark, i, !has_main);
  }
  for (const Remark& remark : docket.remarks) add(remark, npos, false);
  parallel_for(files.size(),
               [&](std::size_t i) { sort_and_place(by_file[i], files[i]->source.text()); });
  std::erase_if(by_file, [](const std::vector<Entry>& entries) { return entries.empty(); });
  std::sort(by_file.begin(), by_file.end(), [](const auto& a, const auto& b) {
    return a.front().remark->where.source->path() < b.front().remark->where.source->path();
  });
  return by_file;
}

}  // namespace

Verdict to_verdict(const Docket& docket, std::vector<Finding> extra) {
  const std::vector<std::vector<Entry>> by_file = entries_by_file(docket);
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
  auto next_extra = extra.begin();
  for (const std::vector<Entry>& entries : by_file) {
    const std::string& path = entries.front().remark->where.source->path();
    while (next_extra != extra.end() && next_extra->path < path)
      verdict.findings.push_back(*next_extra++);
    for (const Entry& entry : entries) {
      const Remark& remark = *entry.remark;
      if (remark.once && !said.emplace(remark.rule, remark.message).second) continue;
      std::optional<std::uint32_t> change;
      if (entry.proposal != npos) {
        change = change_of[entry.proposal];
        std::vector<std::size_t>& own = verdict.changes[*change].findings;
        own.insert(entry.is_main ? own.begin() : own.end(), verdict.findings.size());
      }
      verdict.findings.push_back(
          {remark.rule, remark.level, path, entry.begin, entry.end, remark.message, change});
    }
  }
  verdict.findings.insert(verdict.findings.end(), next_extra, extra.end());
  return verdict;
}

}  // namespace migrate
