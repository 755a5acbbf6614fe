#include <fmt/format.h>

#include <system_error>

#include "cmd/acknowledge/matching.hpp"
#include "cmd/commands/commands.hpp"
#include "cmd/commands/stepwise.hpp"
#include "cmd/commands/workspace.hpp"
#include "cmd/git/branch.hpp"
#include "cmd/output/patch.hpp"
#include "cmd/output/report.hpp"
#include "cmd/proof/prove.hpp"
#include "cmd/review/review.hpp"
#include "cmd/system/process.hpp"
#include "cmd/terminal/text.hpp"
#include "cmd/workspace/head_tree.hpp"
#include "cmd/workspace/transaction.hpp"

namespace migrate::cli {
namespace {

/// The steps that rewriting in place and committing to a branch share.
class Rewriting {
 public:
  /// Migrates in memory and, with `-i`, asks about each change. What is accepted is proved.
  Rewriting(const Setup& setup, Repository& repository)
      : out_(Stream::Out, setup.arguments()),
        err_(Stream::Err, setup.arguments()),
        migration_(run_migration(setup, repository)),
        outcome_(review_and_prove(setup, repository)),
        shows_patch_(!setup.arguments().is_on("quiet") && !setup.arguments().is_on("interactive")) {
    if (outcome_.changes.size() < migration_->changes().size()) {
      accepted_ = migration_->rewrites(outcome_.changes);
    }
    outcome_.applied = true;
    outcome_.can_acknowledge = true;
  }

  const std::vector<Rewrite>& rewrites() const {
    return accepted_ ? *accepted_ : migration_->rewrites();
  }
  Outcome& outcome() { return outcome_; }

  /// Writes the files, and with them an ignore for each change that was declined for good.
  void write(const Folder& root) {
    if (ignored_.empty()) return write_rewrites(root, rewrites());
    std::vector<std::size_t> findings;
    for (const std::size_t change : ignored_) {
      findings.push_back(migration_->changes()[change].findings.front());
    }
    const Setup& setup = *outcome_.setup;
    std::vector<Rewrite> all = rewrites();
    all.push_back(setup.config().with_ignores(acknowledgements_of(*migration_, findings, all), {}));
    ensure_config_file(setup.scope());
    write_rewrites(root, all);
    outcome_.acknowledged += ignored_.size();
  }

  /// Reports on a result that is now stored.
  [[noreturn]] void finish(const std::string& next) const {
    try {
      if (shows_patch_) print_patch(out_, rewrites(), outcome_.setup->masking());
    } catch (const std::system_error& error) {
      // The exit code for errors would claim that nothing has changed.
      err_.warn(error.what());
    }
    print_text_findings(outcome_, err_, false);
    err_.print(summary(outcome_, err_, next));
    exit_now(outcome_.exit_code());
  }

 private:
  Outcome review_and_prove(const Setup& setup, Repository& repository) {
    proof::ChangeIds declined;
    proof::ChangeIds ignored;
    if (setup.arguments().is_on("interactive")) {
      const Reviewed reviewed = review(Outcome(setup, *migration_), out_);
      const std::vector<Change>& changes = migration_->changes();
      for (const Change& change : changes) declined.insert(change.id);
      for (const std::size_t change : reviewed.accepted) declined.erase(changes[change].id);
      for (const std::size_t change : reviewed.ignored) ignored.insert(changes[change].id);
    }
    auto builds = prove(setup.arguments(), repository, *migration_, declined);
    Outcome outcome(setup, *migration_);
    outcome.builds = std::move(builds);
    if (declined.empty()) return outcome;
    // Withholding a change has moved the positions of the others.
    for (std::size_t change = 0; change < migration_->changes().size(); ++change) {
      if (ignored.contains(migration_->changes()[change].id)) ignored_.push_back(change);
    }
    outcome.accept(proof::accepted_changes(*migration_, declined));
    outcome.ignore(ignored_);
    return outcome;
  }

  Screen out_;
  Screen err_;
  std::unique_ptr<Migration> migration_;
  std::vector<std::size_t> ignored_;
  Outcome outcome_;
  bool shows_patch_;
  std::optional<std::vector<Rewrite>> accepted_;
};

/// How to run git on the repository from the working directory.
std::string git_command(const Scope& scope) {
  const std::string root = scope.display("");
  const bool is_inside = root.find_first_not_of("./") == std::string::npos;
  return is_inside ? "git" : "git -C " + shell_quoted(root);
}

[[noreturn]] void rewrite_in_place(const Setup& setup, const Screen& err) {
  WorkTree tree(setup.scope());
  if (const std::size_t finished = tree.recover(); finished > 0) {
    err.warn("an earlier rewrite was killed half-way; finished its " + counted(finished, "file"));
  }
  Rewriting rewriting(setup, tree);
  rewriting.write(tree.root());
  const std::string next = next_command(rewriting.outcome(), "rewrite -i");
  if (!next.empty() || rewriting.rewrites().empty()) rewriting.finish(next);
  rewriting.finish(setup.scope().in_git() ? git_command(setup.scope()) + " diff"
                                          : setup.command_line("check"));
}

[[noreturn]] void rewrite_to_branch(const Setup& setup, const Screen& err) {
  if (!setup.scope().in_git()) {
    throw std::runtime_error(fmt::format("--branch needs a git repository, and {} is in none",
                                         setup.scope().absolute("")));
  }
  const std::string name = setup.arguments().value("branch");
  const GitRepository repository(setup.scope().absolute(""));
  const NewBranch branch(repository, name);
  HeadTree tree(repository, setup.scope());
  const std::string next = git_command(setup.scope()) + " switch " + shell_quoted(name);
  if (setup.arguments().is_on("stepwise")) exit_now(rewrite_stepwise(setup, tree, branch, next));
  Rewriting rewriting(setup, tree);
  Outcome& outcome = rewriting.outcome();
  outcome.add(tree.filtered());
  if (rewriting.rewrites().empty()) {
    outcome.remarks.emplace_back("Nothing changes, so no branch was made.");
    rewriting.finish(next_command(outcome, "diff"));
  }

  for (const Rewrite& rewrite : rewriting.rewrites()) {
    if (!tree.has_uncommitted_changes(rewrite)) continue;
    err.warn(setup.scope().display(rewrite.path) +
             " has uncommitted changes, which the branch does not include");
  }
  const std::string message = commit_message(outcome, setup.arguments().value("message"));
  const std::string id = branch.commit(rewriting.rewrites(), message);
  outcome.remarks.push_back(
      fmt::format("Committed {} to the new branch {}; git hooks were not run.", id, name));
  rewriting.finish(next);
}

Exit run_rewrite(const Arguments& arguments) {
  if (arguments.has("message") && !arguments.has("branch")) {
    throw UsageError("--message needs --branch");
  }
  if (arguments.is_on("stepwise") && (!arguments.has("branch") || arguments.is_on("interactive"))) {
    throw UsageError("--stepwise needs --branch, and does not go with --interactive");
  }
  exit_on_interrupt("\nerror: interrupted; nothing was written\n", static_cast<int>(Exit::Error));
  const Setup setup(arguments);
  const Screen err(Stream::Err, arguments);
  if (arguments.has("branch")) rewrite_to_branch(setup, err);
  rewrite_in_place(setup, err);
}

}  // namespace

Command rewrite_command() {
  const Flags own{
      {.name = "interactive",
       .letter = 'i',
       .help = "Confirm each change. Unsafe fixes are offered too, with a warning."},
      {.name = "branch",
       .value = "NAME",
       .help = "Commit to this new branch instead of writing files. It starts from HEAD, and "
               "leaves HEAD, the index and the work tree alone."},
      {.name = "stepwise",
       .help = "With --branch, make one commit for each step of the plan, and raise the pins. Each "
               "commit runs on the release that it pins."},
      {.name = "message", .letter = 'm', .value = "SUBJECT", .help = "The commit's subject."},
      {.name = "quiet", .letter = 'q', .help = "Do not print the diff."},
  };
  return {
      .name = "rewrite",
      .operands = "[PATH...]",
      .completes = Completes::Paths,
      .summary = "Apply the migration in place, or commit it to a new branch",
      .description = "Every file is written or none is, and only the bytes that must change do.",
      .examples = {{"Apply every fix", "rewrite"},
                   {"Confirm each change", "rewrite -i"},
                   {"Commit to a new branch, leaving the work tree alone",
                    "rewrite --branch karmada-upgrade"},
                   {"Commit the whole upgrade, one step at a time",
                    "rewrite --branch karmada-upgrade --stepwise"}},
      .flags = own + migration_flags(),
      .run = run_rewrite,
  };
}

}  // namespace migrate::cli
