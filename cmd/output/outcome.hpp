#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "cmd/arguments/command.hpp"
#include "cmd/workspace/setup.hpp"
#include "transforms/engine/migration.hpp"
#include "transforms/proof/verdict.hpp"

namespace migrate::cli {

std::string_view level_name(Level level);

/// What a run has to report. A command may add to it before it is printed.
struct Outcome {
  /// Starts with all the migration's changes, and its findings that are not acknowledged.
  Outcome(const Setup& run_setup, const Migration& finished);

  /// Narrows the result to some of the changes, given in rising order. The others stay pending, and
  /// their notes go.
  void accept(std::vector<std::size_t> accepted);
  /// Takes out changes that were declined for good, given in rising order.
  void ignore(const std::vector<std::size_t>& ignored);
  /// Adds findings or skipped files, keeping the order and listing no file twice.
  void add(const std::vector<Finding>& more);
  void add(const std::vector<Skipped>& more);
  void drop(const std::function<bool(const Finding&)>& is_unwanted);

  /// Whether the repository pins the product or has a finding about it, or the user names it.
  bool uses(std::string_view product) const;
  std::size_t count(Level level) const;
  /// The changes that are still to be made.
  std::size_t pending() const;
  /// With `--fail-on` applied.
  Exit exit_code() const;

  /// `name:line:column`, or the name alone where positions mean nothing.
  std::string place(const Finding& finding) const;
  /// The finding's message; for a manual one, with what to do about it.
  static std::string full_message(const Finding& finding);

  /// Findings with the same rule and message.
  using Group = std::vector<const Finding*>;
  /// Rule by rule, in the order of their first findings.
  std::vector<Group> groups(Level level) const;
  /// The places of all but the first, as `name:line`.
  std::vector<std::string> other_places(const Group& group) const;

  struct RuleCount {
    const Rule* rule;
    /// Those of `findings` that belong to the result.
    std::vector<const Finding*> fixes;
  };
  /// In the order of the rules' ids.
  std::vector<RuleCount> fixes_by_rule() const;

  const Setup* setup;
  const Migration* migration;
  std::span<const Finding> findings;
  std::vector<Skipped> skipped;
  std::vector<Pin> pins;
  std::vector<proof::Verdict> builds;
  /// The changes that make up the result.
  std::vector<std::size_t> changes;
  /// Whether they have been made, rather than only found.
  bool applied = false;
  /// The rest of a killed rewrite waits to be finished, which counts as a pending fix.
  bool unfinished = false;
  /// How many findings the configuration acknowledges one by one.
  std::size_t acknowledged = 0;
  /// Sentences for the summary.
  std::vector<std::string> remarks;

  /// What was looked at, as a sentence would begin.
  std::string_view subject = "The repository";
  /// What a path is called. At first, its name from the working directory.
  std::function<std::string(std::string_view)> name;
  /// False when the text is in no file that the reader can open.
  bool has_positions = true;
  /// Whether the findings are in the repository's files, where ignores reach them.
  bool can_acknowledge = false;

 private:
  void show(std::vector<Finding> changed);

  std::size_t ignored_changes_ = 0;
  /// Backs `findings` once they differ from the migration's, which are not copied until then.
  std::shared_ptr<const std::vector<Finding>> changed_findings_;
};

}  // namespace migrate::cli
