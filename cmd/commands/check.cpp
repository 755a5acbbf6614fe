#include <fmt/format.h>

#include "cmd/acknowledge/matching.hpp"
#include "cmd/commands/commands.hpp"
#include "cmd/commands/workspace.hpp"
#include "cmd/output/report.hpp"
#include "cmd/terminal/text.hpp"
#include "cmd/workspace/transaction.hpp"

namespace migrate::cli {
namespace {

/// Records the manual findings in the configuration, and forgets those that are gone.
void acknowledge(Outcome& outcome) {
  const Setup& setup = *outcome.setup;
  const Matching matching(setup, *outcome.migration);
  if (matching.missing.empty() && matching.stale.empty()) return;
  const Rewrite rewrite = setup.config().with_ignores(matching.missing, matching.stale);
  ensure_config_file(setup.scope());
  if (!rewrite.edits.empty()) write_rewrites(Folder(setup.scope().absolute("")), {rewrite});
  outcome.drop([](const Finding& finding) {
    return finding.level == Level::Manual || finding.path == kConfigName;
  });
  outcome.acknowledged += matching.missing.size();
  outcome.remarks.push_back(fmt::format("Added {} to {}; commit it.",
                                        counted(matching.missing.size(), "ignore"),
                                        setup.scope().display(kConfigName)));
}

Exit run_check(const Arguments& arguments) {
  const Setup setup(arguments);
  const Workspace workspace(setup);
  Outcome outcome = workspace.outcome();
  if (arguments.is_on("acknowledge")) acknowledge(outcome);
  const Screen out(Stream::Out, arguments);
  print_findings(arguments.value("output"), outcome, out);
  const Screen err(Stream::Err, arguments);
  err.print(summary(outcome, err, next_command(outcome, "diff")));
  exit_now(outcome.exit_code());
}

}  // namespace

Command check_command() {
  const Flag acknowledge{.name = "acknowledge",
                         .help =
                             "Record today's manual findings in .karmada-migrate.yaml, so that "
                             "only new ones fail the check."};
  return {
      .name = "check",
      .operands = "[PATH...]",
      .completes = Completes::Paths,
      .summary = "List what must change, for people or for CI",
      .description =
          "Findings go to standard output and the summary to standard error. Nothing "
          "is written without --acknowledge. The exit code is 1 while fixes are pending, and 3 "
          "when only "
          "findings that need a person remain.",
      .examples = {{"List everything that breaks at the default targets", "check"},
                   {"Accept the manual findings that exist today", "check --acknowledge"},
                   {"Annotate a pull request on GitHub", "check -o github"},
                   {"Write a pull request's description", "check -o markdown --fail-on never"}},
      .flags = Flags{output_flag(), acknowledge} + migration_flags(),
      .run = run_check,
  };
}

}  // namespace migrate::cli
