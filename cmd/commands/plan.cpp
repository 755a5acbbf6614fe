#include "transforms/plan/plan.hpp"

#include "cmd/commands/commands.hpp"
#include "cmd/output/plan.hpp"
#include "cmd/terminal/progress.hpp"
#include "cmd/workspace/work_tree.hpp"

namespace migrate::cli {
namespace {

Plan plan_work_tree(const Setup& setup) {
  const Progress progress("Planning");
  WorkTree tree(setup.scope());
  return make_plan(setup.selection(), tree);
}

Exit run_plan(const Arguments& arguments) {
  const Setup setup(arguments);
  const Plan plan = plan_work_tree(setup);
  const Screen out(Stream::Out, arguments);
  const std::string format = arguments.value("output");
  if (format == "json") {
    out.print(plan_as_json(plan, setup));
  } else {
    out.print(format == "markdown" ? plan_as_markdown(plan, setup)
                                   : plan_as_text(plan, setup, out));
  }
  return Exit::Clean;
}

}  // namespace

Command plan_command() {
  const Flag output{.name = "output",
                    .letter = 'o',
                    .choices = {"text", "json", "markdown"},
                    .help = "The format of the plan."};
  return {
      .name = "plan",
      .operands = "[PATH...]",
      .completes = Completes::Paths,
      .summary = "Show the pinned versions and the stops on the way to the target",
      .description =
          "For each stop, the plan says what to merge before the upgrade, with it and after it, "
          "and what needs a person, with the rewrite commands for those steps. It starts at "
          "--from, or else at the oldest pinned release. Nothing is written.",
      .examples = {{"Plan from the versions that the repository pins", "plan"},
                   {"Plan from the release that is really running", "plan --from karmada=v1.9.3"},
                   {"Write a checklist for a ticket", "plan -o markdown"}},
      .flags =
          Flags{output} + selection_flags() + Flags{exclude_flag(), secrets_flag(), color_flag()},
      .run = run_plan,
  };
}

}  // namespace migrate::cli
