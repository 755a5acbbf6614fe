#include "cmd/commands/commands.hpp"
#include "cmd/commands/workspace.hpp"
#include "cmd/output/patch.hpp"
#include "cmd/output/report.hpp"

namespace migrate::cli {
namespace {

Exit run_diff(const Arguments& arguments) {
  const Setup setup(arguments);
  const Workspace workspace(setup);
  Outcome outcome = workspace.outcome();
  if (print_patch(Screen(Stream::Out, arguments), workspace.migration().rewrites(),
                  setup.masking())) {
    outcome.remarks.emplace_back(
        "The diff masks secrets, so it cannot be applied; --show-secrets gives the exact bytes.");
  }
  const Screen err(Stream::Err, arguments);
  print_text_findings(outcome, err, false);
  err.print(summary(outcome, err, next_command(outcome, "rewrite")));
  exit_now(outcome.exit_code());
}

}  // namespace

Command diff_command() {
  return {
      .name = "diff",
      .operands = "[PATH...]",
      .completes = Completes::Paths,
      .summary = "Show the migration as a unified diff",
      .description =
          "The diff goes to standard output. Findings and the summary go to standard error. "
          "Nothing is written. git apply accepts the diff, unless it had to mask a secret.",
      .examples = {{"See what the default targets need", "diff"},
                   {"Go only as far as Karmada v1.17, in one folder",
                    "diff --to karmada=v1.17 clusters/prod"},
                   {"Keep the migration as a patch", "diff --show-secrets > migrate.patch"}},
      .flags = migration_flags(),
      .run = run_diff,
  };
}

}  // namespace migrate::cli
