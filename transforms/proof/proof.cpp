#include "transforms/proof/proof.hpp"

#include <algorithm>
#include <deque>

#include "transforms/core/move_all.hpp"
#include "transforms/core/parallel.hpp"
#include "transforms/proof/build_proof.hpp"
#include "transforms/proof/chart_builds.hpp"
#include "transforms/proof/kustomize_builds.hpp"

namespace migrate::proof {
namespace {

/// Each build runs two programs at a time, and Helm takes about 100 MB.
std::size_t builds_at_once() { return std::min<std::size_t>(cores(), 8); }

Paths paths_of(const std::vector<Rewrite>& rewrites) {
  Paths paths;
  for (const Rewrite& rewrite : rewrites) paths.emplace(rewrite.path);
  return paths;
}

/// Finds the changes that the failed builds cannot take.
std::vector<Veto> blame(const std::vector<BuildProof*>& failed, const Migration& migration,
                        const std::vector<std::size_t>& accepted) {
  std::vector<std::vector<std::size_t>> suspects(failed.size());
  for (const std::size_t change : accepted) {
    const Paths edited = paths_of(migration.preview(change));
    for (std::size_t i = 0; i < failed.size(); ++i) {
      if (failed[i]->build().reads_any(edited)) suspects[i].push_back(change);
    }
  }
  std::vector<std::vector<Veto>> found(failed.size());
  parallel_for(
      failed.size(),
      [&](std::size_t i) {
        found[i] = failed[i]->blame(suspects[i].empty() ? accepted : suspects[i]);
      },
      builds_at_once());
  std::vector<Veto> vetoes;
  for (std::vector<Veto>& some : found) move_all(some, vetoes);
  return vetoes;
}

}  // namespace

std::vector<std::size_t> accepted_changes(const Migration& migration, const ChangeIds& declined) {
  std::vector<std::size_t> accepted;
  for (std::size_t i = 0; i < migration.changes().size(); ++i) {
    if (!declined.contains(migration.changes()[i].id)) accepted.push_back(i);
  }
  return accepted;
}

std::vector<Verdict> prove(Repository& repository, Migration& migration, const Runner& runner,
                           const ChangeIds& declined) {
  std::vector<Rewrite> subset;
  const auto current_rewrites = [&]() -> const std::vector<Rewrite>* {
    if (declined.empty()) return &migration.rewrites();
    return &(subset = migration.rewrites(accepted_changes(migration, declined)));
  };
  const std::vector<Rewrite>* rewrites = current_rewrites();
  const Paths changed = paths_of(*rewrites);
  ChartBuilds charts(migration.index(), repository, changed);
  // A build that cannot be run may be the cause of a manual finding, so it is listed for that too.
  Paths concerned = changed;
  for (const Finding& finding : migration.findings()) {
    if (finding.level == Level::Manual) concerned.emplace(finding.path);
  }
  std::vector<Build> builds = kustomize_builds(migration.index(), concerned);
  move_all(charts.builds, builds);
  Shared shared{&repository, &migration, &runner};
  std::deque<BuildProof> proofs;
  for (Build& build : builds) proofs.emplace_back(shared, std::move(build));

  // Builds that fail together often share a culprit, so few are searched at first.
  for (std::size_t searched = 1;; searched = std::min(2 * searched, proofs.size())) {
    parallel_for(
        proofs.size(), [&](std::size_t i) { proofs[i].check(*rewrites); }, builds_at_once());
    std::vector<BuildProof*> failed;
    for (BuildProof& proof : proofs) {
      if (proof.has_failed() && failed.size() < searched) failed.push_back(&proof);
    }
    if (failed.empty()) break;
    migration.withhold(blame(failed, migration, accepted_changes(migration, declined)));
    rewrites = current_rewrites();
  }

  const Paths still_changed = paths_of(*rewrites);
  std::vector<Verdict> verdicts;
  for (const BuildProof& proof : proofs) {
    const Build& build = proof.build();
    if (!build.verdict.is_proved() || build.reads_any(still_changed))
      verdicts.push_back(build.verdict);
  }
  std::ranges::stable_sort(verdicts, {}, &Verdict::path);
  return verdicts;
}

}  // namespace migrate::proof
