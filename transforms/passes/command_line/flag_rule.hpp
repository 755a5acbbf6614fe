#pragma once

#include <optional>
#include <set>
#include <string_view>
#include <vector>

#include "transforms/passes/command_line/action.hpp"
#include "transforms/passes/command_line/condition.hpp"
#include "transforms/passes/command_line/mention.hpp"

namespace migrate::flags {

/// A rule of the shape `command-line`: cases, of which the first that fits a line is carried out.
class FlagRule {
 public:
  /// Throws CatalogError.
  FlagRule(const Rule& rule, const Programs& programs, const Selection& selection);

  void add_search_terms(SearchTerms& terms) const;
  /// Adds the first word of each subcommand that it is about.
  void add_subcommands(std::set<std::string_view>& names) const;
  /// Returns the fix, if there is one.
  Fix* apply(const CommandLine& line, MergedLines merged, DiagnosticSink& report) const;

 private:
  struct Case {
    std::vector<ProgramRef> programs;
    std::vector<std::string_view> subcommands;
    /// Its `from` holds the release that `--from` gives.
    bool is_due = true;
    /// Its `from` holds that release or a pinned one, which is enough to report or to withhold.
    bool may_be_due = true;
    std::vector<Condition> when;
    std::vector<Condition> unless;
    std::string_view message;
    std::vector<FlagAction> actions;
    /// The flags that it removes or renames.
    std::vector<std::string_view> lost_flags;
    bool only_reports = false;
    bool has_risk = false;

    bool covers(const ProgramRef& program) const;

    /// The first of the line's programs that the case is about, or null.
    ProgramRef program_of(const CommandLine& line) const;
    /// Also fills in the context's operands and matches.
    bool fits(FlagRuleContext& context) const;
    bool fits_subcommand(FlagRuleContext& context) const;
    bool holds_for(const FlagRuleContext& context, const CommandLine& flags) const;
    bool fits_layers(FlagRuleContext& context) const;
  };

  /// `inherited` is what the maps around `node` have said.
  void read_case(const Node& node, const Programs& programs, Case inherited);
  void read_from(const Params& params, Case& own) const;

  const Rule* rule_;
  const Selection* selection_;
  std::vector<Case> cases_;
  std::vector<std::string_view> mentions_;
  std::vector<std::string_view> mentions_after_program_;
  /// The executables of `kept_by`.
  std::vector<std::string_view> keepers_;
};

}  // namespace migrate::flags
