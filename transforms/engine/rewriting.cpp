#include "transforms/engine/rewriting.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <unordered_map>

#include "transforms/core/parallel.hpp"

namespace migrate {
namespace {

/// The edits of one file, and for each the position of its change.
struct FileJob {
  const Source* source = nullptr;
  std::vector<const Edit*> edits;
  std::vector<std::size_t> owners;
  Rendering rendering;
  /// Changes that cannot be carried out, and why.
  std::map<std::size_t, std::string> culprits;
};

std::vector<FileJob> jobs_by_file(const std::vector<std::vector<Fix*>>& changes) {
  // In the order of the passes, so that additions to one list keep theirs.
  std::vector<std::pair<const Fix*, std::size_t>> fixes;
  for (std::size_t owner = 0; owner < changes.size(); ++owner) {
    for (const Fix* fix : changes[owner]) fixes.emplace_back(fix, owner);
  }
  std::ranges::sort(fixes, {}, [](const auto& owned) { return owned.first->number; });
  std::vector<FileJob> jobs;
  std::unordered_map<const Source*, std::size_t> job_of;
  FileJob* job = nullptr;
  for (const auto& [fix, owner] : fixes) {
    for (const Edit& edit : fix->edits) {
      const Source* source = edit.node->region->source;
      if (job == nullptr || job->source != source) {
        const auto [known, is_new] = job_of.try_emplace(source, jobs.size());
        if (is_new) jobs.push_back({source});
        job = &jobs[known->second];
      }
      job->edits.push_back(&edit);
      job->owners.push_back(owner);
    }
  }
  return jobs;
}

/// Blames the changes that fail on their own or, failing that, all that edit a failed document.
void find_culprits(FileJob& job, bool blame_all) {
  std::vector<Rendering::Failure>& failures = job.rendering.failures;
  std::sort(failures.begin(), failures.end(),
            [](const auto& a, const auto& b) { return a.span < b.span; });
  std::map<std::size_t, std::vector<const Edit*>> suspects;
  for (std::size_t i = 0; i < job.edits.size(); ++i) {
    const Span site = locate_value(site_of(*job.edits[i])).span;
    const auto failure = std::partition_point(
        failures.begin(), failures.end(), [&](const auto& f) { return f.span.end < site.begin; });
    const bool is_hit = failure != failures.end() && failure->span.begin <= site.end;
    if (!is_hit && !blame_all) continue;
    suspects[job.owners[i]].push_back(job.edits[i]);
    job.culprits.try_emplace(job.owners[i], (is_hit ? *failure : failures.front()).reason);
  }
  if (blame_all) return;
  if (suspects.empty()) {
    find_culprits(job, true);
    return;
  }
  std::map<std::size_t, std::string> alone;
  for (auto& [owner, edits] : suspects) {
    const Rendering rendering = render(std::move(edits), Verify::No);
    if (!rendering.failures.empty()) alone.emplace(owner, rendering.failures.front().reason);
  }
  if (!alone.empty()) job.culprits = std::move(alone);
}

std::vector<Rewrite> collect_rewrites(std::vector<FileJob>& jobs) {
  std::vector<Rewrite> rewrites;
  for (FileJob& job : jobs) {
    if (job.rendering.edits.empty()) continue;
    rewrites.push_back({job.source->path(), job.source->encoding(), job.source->text(),
                        std::move(job.rendering.edits)});
  }
  std::sort(rewrites.begin(), rewrites.end(),
            [](const Rewrite& a, const Rewrite& b) { return a.path < b.path; });
  return rewrites;
}

}  // namespace

std::vector<Rewrite> rewrite_or_withhold(PendingResults& pending,
                                         std::vector<std::vector<Fix*>>& changes) {
  // A text that does not parse reveals one failure at a time. Past this, a file is given up whole.
  constexpr int kRounds = 8;
  std::vector<FileJob> done;
  for (int round = 1;; ++round) {
    changes = pending.changes();
    std::vector<FileJob> jobs = jobs_by_file(changes);
    std::unordered_map<const Source*, FileJob*> earlier;
    for (FileJob& job : done) earlier[job.source] = &job;
    parallel_for(jobs.size(), [&](std::size_t i) {
      FileJob& job = jobs[i];
      const auto same = earlier.find(job.source);
      const bool is_same = same != earlier.end() && same->second->edits == job.edits;
      job.rendering = is_same ? std::move(same->second->rendering) : render(job.edits, Verify::Yes);
      job.rendering.edits.shrink_to_fit();
      if (!job.rendering.failures.empty()) find_culprits(job, round >= kRounds);
    });
    if (std::ranges::all_of(jobs, [](const FileJob& job) { return job.culprits.empty(); }))
      return collect_rewrites(jobs);
    for (const FileJob& job : jobs) {
      for (const auto& [owner, reason] : job.culprits) pending.withhold(changes[owner], reason);
    }
    done = std::move(jobs);
  }
}

std::vector<Rewrite> rewrite(const std::vector<std::vector<Fix*>>& changes, Verify verify) {
  std::vector<FileJob> jobs = jobs_by_file(changes);
  parallel_for(jobs.size(),
               [&](std::size_t i) { jobs[i].rendering = render(jobs[i].edits, verify); });
  for (const FileJob& job : jobs) {
    if (job.rendering.failures.empty()) continue;
    throw Refusal(fmt::format("{}: {}", job.source->path(), job.rendering.failures.front().reason));
  }
  return collect_rewrites(jobs);
}

}  // namespace migrate
