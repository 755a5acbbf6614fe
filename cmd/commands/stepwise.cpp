#include "cmd/commands/stepwise.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <set>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "cmd/output/commit_message.hpp"
#include "cmd/output/report.hpp"
#include "cmd/proof/prove.hpp"
#include "cmd/terminal/progress.hpp"
#include "cmd/terminal/text.hpp"
#include "transforms/core/text.hpp"
#include "transforms/plan/steps.hpp"
#include "transforms/plan/working_copy.hpp"

namespace migrate::cli {
namespace {

/// Carries the steps out in memory, and stores the files of each as a commit.
class Stepwise {
 public:
  Stepwise(const Setup& setup, HeadTree& tree, const NewBranch& branch)
      : setup_(&setup),
        tree_(&tree),
        branch_(&branch),
        err_(Stream::Err, setup.arguments()),
        copy_(tree),
        messages_(trim(setup.arguments().value("message"))) {}

  Exit run(const std::string& next) {
    const Plan plan = plan_upgrade();
    for (const PlanStep& step : steps_of(plan)) take(step);
    const std::vector<std::string> messages = messages_.finish();
    const std::vector<std::string> ids =
        messages.empty() ? messages : branch_->create(trees_, messages);

    const Screen out(Stream::Out, setup_->arguments());
    for (std::size_t i = 0; i < ids.size(); ++i)
      out.print(fmt::format("{} {}\n", ids[i], printable(split(messages[i], '\n').front())));
    report_what_is_left(plan, ids.size(), next);
    return exit_;
  }

 private:
  /// A finding's rule, file and message, and whether the form is broken and not only deprecated.
  /// Its line changes from step to step.
  using Said = std::tuple<const Rule*, std::string, std::string, bool>;

  Plan plan_upgrade() {
    const Progress progress("Planning");
    return make_plan(setup_->selection(), copy_);
  }

  /// The outcome points into `migration_`, and lasts until the next call.
  Outcome migrate(const Selection& selection) {
    {
      const Progress progress("Migrating");
      migration_.emplace(selection, copy_);
    }
    auto builds = prove(setup_->arguments(), copy_, *migration_);
    Outcome outcome(*setup_, *migration_);
    outcome.builds = std::move(builds);
    return outcome;
  }

  void take(const PlanStep& step) {
    Outcome outcome = migrate(step.selection);
    outcome.applied = true;
    keep_new_findings(step, outcome);
    exit_ = std::max(exit_, outcome.exit_code());
    messages_.add(step, outcome);
    if (outcome.changes.empty()) return;

    branch_->add_tree(trees_, migration_->rewrites());
    for (const Rewrite& rewrite : migration_->rewrites()) {
      if (changed_.emplace(rewrite.path).second && tree_->has_uncommitted_changes(rewrite)) {
        err_.warn(setup_->scope().display(rewrite.path) +
                  " has uncommitted changes, which the branch does not include");
      }
      copy_.apply(rewrite);
    }
  }

  /// Each step runs the rules of the earlier ones again. A manual finding is repeated only before
  /// the upgrade that would fail on it.
  void keep_new_findings(const PlanStep& step, Outcome& outcome) {
    const auto key = [&](const Finding& finding) {
      const Version target = step.selection.to(finding.rule->product).value_or(Version{});
      return Said{finding.rule, finding.path, finding.message.view(),
                  finding.level == Level::Manual && is_broken_at(*finding.rule, target)};
    };
    outcome.drop([&](const Finding& finding) {
      // An ignore that is unused now may match at a later step.
      if (finding.level == Level::Note && finding.rule->shape == kBuiltIn) return true;
      return !finding.change && said_.contains(key(finding));
    });
    for (const Finding& finding : outcome.findings) {
      if (!finding.change) said_.insert(key(finding));
    }
  }

  /// Checks the last commit, so that lines are those of the branch.
  void report_what_is_left(const Plan& plan, std::size_t commits, const std::string& next) {
    Outcome outcome = migrate(plan.selection);
    outcome.add(tree_->filtered());

    if (commits == 0) {
      outcome.remarks.emplace_back("Nothing changes, so no branch was made.");
    } else {
      outcome.remarks.push_back(fmt::format(
          "Made {} on the new branch {}; git hooks were not run. Merge one at a time, as each "
          "message says.{} After the last commit:",
          counted(commits, "commit"), setup_->arguments().value("branch"),
          exit_ == Exit::Clean ? "" : " Some steps need a person."));
    }
    print_text_findings(outcome, err_, true);
    err_.print(summary(outcome, err_, commits == 0 ? "" : next));
    if (outcome.exit_code() != Exit::Clean) exit_ = outcome.exit_code();
  }

  const Setup* setup_;
  HeadTree* tree_;
  const NewBranch* branch_;
  Screen err_;
  WorkingCopy copy_;
  StepMessages messages_;
  std::optional<Migration> migration_;
  NewBranch::Trees trees_;
  std::set<Said> said_;
  std::set<std::string> changed_;
  Exit exit_ = Exit::Clean;
};

}  // namespace

Exit rewrite_stepwise(const Setup& setup, HeadTree& tree, const NewBranch& branch,
                      const std::string& next) {
  return Stepwise(setup, tree, branch).run(next);
}

}  // namespace migrate::cli
