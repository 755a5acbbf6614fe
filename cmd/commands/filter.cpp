#include "cmd/commands/commands.hpp"
#include "cmd/commands/resource_list.hpp"
#include "cmd/commands/workspace.hpp"
#include "cmd/output/report.hpp"
#include "transforms/core/limits.hpp"

namespace migrate::cli {
namespace {

Exit run_filter(const Arguments& typed) {
  const std::string name = typed.value("stdin-name", "<stdin>");
  std::vector<File> input(1, {.path = name, .named_length = name.size()});
  input[0].bytes = read_input();
  if (input[0].bytes.size() > limits::kFileBytes) throw std::runtime_error(too_large());
  const Screen err(Stream::Err, typed);
  const Setup setup(with_function_config(typed, input[0], err));
  MemoryRepository repository(std::move(input));
  const std::unique_ptr<Migration> migration = run_migration(setup, repository);
  const std::vector<Rewrite>& rewrites = migration->rewrites();
  print(Stream::Out, rewrites.empty() ? repository.files()[0].bytes : rewrites[0].stored_after());

  Outcome outcome(setup, *migration);
  outcome.name = [](std::string_view path) { return std::string(path); };
  outcome.applied = true;
  // The repository's ignores are not about this stream, so none of them is stale.
  outcome.drop([&](const Finding& each) { return each.path != name; });
  if (!outcome.findings.empty() || !outcome.skipped.empty()) {
    print_text_findings(outcome, err, true);
    err.print(summary(outcome, err, ""));
  }
  exit_now(Exit::Clean);
}

}  // namespace

Command filter_command() {
  const Flag name{
      .name = "stdin-name",
      .value = "NAME",
      .help = "The input's file name. It is shown in findings, and tells its language."};
  return {
      .name = "filter",
      .summary = "Migrate standard input to standard output",
      .description =
          "Use it in a pipe, as a Helm post-renderer or as a kustomize function, whose "
          "ResourceList it recognises. Findings go to standard error, and only an "
          "error makes the exit code non-zero.",
      .examples = {{"Migrate one file", "filter < old.yaml > new.yaml"},
                   {"Migrate a script", "filter --stdin-name install.sh < install.sh"}},
      .flags = selection_flags() + Flags{name, secrets_flag(), color_flag()},
      .run = run_filter,
  };
}

}  // namespace migrate::cli
