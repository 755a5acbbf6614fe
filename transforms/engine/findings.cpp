#include "transforms/engine/findings.hpp"

#include <algorithm>
#include <cstdint>
#include <set>
#include <span>
#include <tuple>

#include "transforms/core/parallel.hpp"

namespace migrate {
namespace {

constexpr std::uint32_t kNoChange = UINT32_MAX;

struct Entry {
  const Diagnostic* diagnostic;
  /// Its change's position among those of PendingResults.
  std::uint32_t change;
  bool is_main;

  auto identity() const {
    return std::tie(diagnostic->where.span.begin, diagnostic->level, diagnostic->rule->id,
                    diagnostic->message, change);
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
  LineIndex lines(entries.front().diagnostic->where.source->text());
  for (std::size_t i = 0; i < entries.size(); ++i) {
    const Span span = entries[i].diagnostic->where.span;
    findings[i].span = span;
    findings[i].begin = lines.position(span.begin);
    findings[i].end = LineIndex(lines).position(span.end);
  }
}

std::vector<std::vector<Entry>> entries_by_file(const PendingResults& pending,
                                                const std::vector<std::vector<Fix*>>& changes) {
  const std::vector<IndexedFile*>& files = pending.index->files();
  std::vector<std::vector<Entry>> by_file(files.size());
  const auto add = [&](const Diagnostic& diagnostic, std::uint32_t change, bool is_main) {
    const std::size_t file = diagnostic.where.source->number;
    const bool is_shown =
        diagnostic.explains_skip ? files[file]->source.file().selected : files[file]->is_in_scope();
    if (is_shown) by_file[file].push_back({&diagnostic, change, is_main});
    return is_shown;
  };
  for (std::uint32_t i = 0; i < changes.size(); ++i) {
    bool has_main = false;
    for (const Fix* fix : changes[i]) {
      for (const Diagnostic& diagnostic : fix->diagnostics)
        has_main |= add(diagnostic, i, !has_main);
    }
  }
  for (const Diagnostic& diagnostic : pending.diagnostics) add(diagnostic, kNoChange, false);
  parallel_in_runs(files.size(), 16, [&](std::size_t i) { sort_and_drop_repeats(by_file[i]); });
  std::erase_if(by_file, [](const std::vector<Entry>& entries) { return entries.empty(); });
  std::sort(by_file.begin(), by_file.end(), [](const auto& a, const auto& b) {
    return a.front().diagnostic->where.source->path() < b.front().diagnostic->where.source->path();
  });
  return by_file;
}

Change change_of_fixes(const std::vector<Fix*>& fixes) {
  Change change{.rule = fixes.front()->rule, .id = fixes.front()->number};
  for (const Fix* fix : fixes) {
    if (change.risk.empty()) change.risk = fix->risk;
  }
  return change;
}

}  // namespace

Results to_results(const PendingResults& pending, std::vector<std::vector<Fix*>> changes,
                   std::vector<Finding> extra) {
  std::vector<std::vector<Entry>> by_file = entries_by_file(pending, changes);
  Results results;
  results.changes.reserve(changes.size());
  std::vector<std::uint32_t> change_of(changes.size());
  std::size_t count = extra.size();
  for (const std::vector<Entry>& entries : by_file) {
    count += entries.size();
    for (const Entry& entry : entries) {
      if (!entry.is_main) continue;

      change_of[entry.change] = static_cast<std::uint32_t>(results.changes.size());
      results.changes.push_back(change_of_fixes(changes[entry.change]));
      results.fixes.push_back(std::move(changes[entry.change]));
    }
  }

  std::set<std::pair<const Rule*, Interned>> said;
  results.findings.reserve(count);
  std::vector<std::size_t> starts;
  auto next_extra = extra.begin();
  for (std::vector<Entry>& entries : by_file) {
    const std::string& path = entries.front().diagnostic->where.source->path();
    while (next_extra != extra.end() && next_extra->path < path)
      results.findings.push_back(*next_extra++);
    starts.push_back(results.findings.size());
    std::erase_if(entries, [&](const Entry& entry) {
      return entry.diagnostic->once &&
             !said.emplace(entry.diagnostic->rule, entry.diagnostic->message).second;
    });
    for (const Entry& entry : entries) {
      const Diagnostic& diagnostic = *entry.diagnostic;
      std::optional<std::uint32_t> change;
      if (entry.change != kNoChange) {
        change = change_of[entry.change];
        std::vector<std::size_t>& own = results.changes[*change].findings;
        own.insert(entry.is_main ? own.begin() : own.end(), results.findings.size());
      }
      results.findings.push_back(
          {diagnostic.rule, diagnostic.level, path, {}, {}, diagnostic.message, change});
    }
  }
  results.findings.insert(results.findings.end(), next_extra, extra.end());
  parallel_in_runs(by_file.size(), 16, [&](std::size_t i) {
    place(by_file[i], std::span(results.findings).subspan(starts[i]));
  });
  return results;
}

}  // namespace migrate
