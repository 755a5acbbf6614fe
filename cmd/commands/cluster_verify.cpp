#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "cmd/cluster/candidates.hpp"
#include "cmd/cluster/kubectl.hpp"
#include "cmd/cluster/refusal.hpp"
#include "cmd/commands/commands.hpp"
#include "cmd/commands/workspace.hpp"
#include "cmd/output/report.hpp"
#include "cmd/proof/programs.hpp"
#include "cmd/system/process.hpp"
#include "cmd/terminal/progress.hpp"
#include "cmd/terminal/text.hpp"
#include "transforms/core/parallel.hpp"
#include "transforms/core/text.hpp"

namespace migrate::cli {
namespace {

constexpr std::size_t kBatchSize = 100;

struct Trial {
  const Candidate* candidate;
  bool passed = false;
  std::string complaint;
};
using Batch = std::vector<Trial*>;

/// Starting kubectl costs more than a request, so objects travel together. Names are unique within
/// a batch, which lets its output tell which objects passed.
std::vector<Batch> batches_of(std::vector<Trial>& trials) {
  std::map<std::string_view, std::size_t> namesakes;
  std::map<std::pair<bool, std::size_t>, std::size_t> filling;
  std::vector<Batch> batches;
  for (Trial& trial : trials) {
    const Candidate& candidate = *trial.candidate;
    const auto [open, is_new] =
        filling.try_emplace({candidate.has_namespace, namesakes[candidate.name]++});
    if (is_new || batches[open->second].size() == kBatchSize) {
      open->second = batches.size();
      batches.emplace_back();
    }
    batches[open->second].push_back(&trial);
  }
  return batches;
}

void send(const Kubectl& kubectl, const Batch& batch) {
  std::string manifests;
  for (const Trial* trial : batch) manifests += trial->candidate->manifest;
  const ProcessResult result = kubectl.dry_run(manifests, !batch.front()->candidate->has_namespace);
  const std::vector<std::string_view> accepted = split(result.out, '\n');
  for (Trial* trial : batch) {
    trial->passed = result.status == 0 || has(accepted, trial->candidate->name);
    if (!trial->passed && batch.size() == 1) trial->complaint = complaint_of(result);
  }
}

std::vector<Trial> try_all(const Kubectl& kubectl, const std::vector<Candidate>& candidates) {
  const Progress progress("Trying objects on context " + printable(kubectl.context()));
  std::vector<Trial> trials;
  trials.reserve(candidates.size());
  for (const Candidate& candidate : candidates) trials.push_back({&candidate});
  const std::vector<Batch> batches = batches_of(trials);
  parallel_for(batches.size(), [&](std::size_t i) { send(kubectl, batches[i]); });
  // A batch's errors do not say whose they are.
  parallel_for(trials.size(), [&](std::size_t i) {
    if (!trials[i].passed && trials[i].complaint.empty()) send(kubectl, {&trials[i]});
  });
  return trials;
}

void add_refusals(const std::vector<Trial>& trials, Outcome& outcome) {
  const Rule* rule = outcome.setup->catalog().find("karmada-live-dry-run");
  std::vector<Finding> refusals;
  std::vector<Skipped> templates;
  std::map<const Source*, LineIndex> lines;
  for (const Trial& trial : trials) {
    if (trial.passed) continue;
    const Candidate& candidate = *trial.candidate;
    const Location where = locate(blamed_field(candidate.sources, trial.complaint));
    if (is_templated(blamed_field({candidate.object}, trial.complaint).text())) {
      templates.push_back({where.source->path(), std::string(kTemplateReason)});
      continue;
    }
    LineIndex& index = lines.try_emplace(where.source, where.source->text()).first->second;
    refusals.push_back({rule, Level::Manual, where.source->path(), index.position(where.span.begin),
                        index.position(where.span.end),
                        fmt::format("the server refuses the migrated {}{}: {}", candidate.name,
                                    candidate.build.empty() ? "" : " of " + candidate.build,
                                    safe_complaint(*candidate.object, trial.complaint))});
  }
  outcome.add(refusals);
  outcome.add(templates);
}

Candidates find_candidates(Workspace& workspace, const Arguments& arguments) {
  const DeferredInterrupts deferred;
  const Progress progress("Building overlays and charts");
  return {workspace.migration(), workspace.repository(), BuildPrograms(arguments)};
}

Exit run_verify(const Arguments& arguments) {
  const Setup setup(arguments);
  const Kubectl kubectl(arguments);
  Workspace workspace(setup);
  const Candidates candidates = find_candidates(workspace, arguments);
  const std::vector<Trial> trials = try_all(kubectl, candidates.objects());

  // The result is the server's verdict alone. Pending fixes are what is being tried.
  MemoryRepository nothing({});
  const Migration no_changes(setup.selection(), nothing);
  Outcome outcome(setup, no_changes);
  outcome.findings = {};
  outcome.add(candidates.skipped());
  add_refusals(trials, outcome);
  outcome.remarks.push_back(fmt::format("Context {} accepts {} of {}.", kubectl.context(),
                                        std::ranges::count_if(trials, &Trial::passed),
                                        counted(trials.size(), "object")));
  if (const std::size_t manual = workspace.outcome().count(Level::Manual); manual > 0) {
    outcome.remarks.push_back(
        fmt::format("The check command lists {} besides.", counted(manual, "manual finding")));
  }

  const Screen out(Stream::Out, arguments);
  print_findings(arguments.value("output"), outcome, out);
  const Screen err(Stream::Err, arguments);
  err.print(summary(outcome, err, ""));
  exit_now(outcome.exit_code());
}

}  // namespace

Command cluster_verify_command() {
  return {
      .name = "cluster verify",
      .operands = "[PATH...]",
      .completes = Completes::Paths,
      .summary = "Try the migrated objects on a live cluster, without storing them",
      .description =
          "Migrates in memory, and sends each changed object, and every object of Karmada and "
          "Cluster API, through a strict server-side dry run "
          "with your own kubectl. Overlays and charts are built first. Neither the files nor the "
          "cluster change. The exit code is 3 if "
          "the server refuses an object.",
      .examples = {{"Try a folder on a staging cluster",
                    "cluster verify clusters/ --context staging"}},
      .flags = kubectl_flags() + Flags{output_flag()} + migration_flags(),
      .run = run_verify,
  };
}

}  // namespace migrate::cli
