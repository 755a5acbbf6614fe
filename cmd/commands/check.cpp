#include "cmd/commands/commands.hpp"
#include "cmd/commands/workspace.hpp"
#include "cmd/output/report.hpp"

namespace migrate::cli {
namespace {

Exit run_check(const Arguments& arguments) {
  const Setup setup(arguments);
  const Workspace workspace(setup);
  const Outcome outcome = workspace.outcome();
  const Screen out(Stream::Out, arguments);
  print_findings(arguments.value("output"), outcome, out);
  const Screen err(Stream::Err, arguments);
  err.print(summary(outcome, err, next_command(outcome, "diff")));
  exit_now(outcome.exit_code());
}

}  // namespace

Command check_command() {
  return {
      .name = "check",
      .operands = "[PATH...]",
      .completes = Completes::Paths,
      .summary = "List what must change, for people or for CI",
      .description =
          "Findings go to standard output and the summary to standard error. Nothing "
          "is written. The exit code is 1 while fixes are pending, and 3 when only "
          "findings that need a person remain.",
      .examples = {{"List everything that breaks at the default targets", "check"},
                   {"Annotate a pull request on GitHub", "check -o github"},
                   {"Write a pull request's description", "check -o markdown --fail-on never"}},
      .flags = Flags{output_flag()} + migration_flags(),
      .run = run_check,
  };
}

}  // namespace migrate::cli
