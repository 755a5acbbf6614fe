#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "transforms/model/pass.hpp"
#include "transforms/passes/command_line/layers.hpp"

namespace migrate::flags {

/// One rule at work on one command line.
class FlagRuleContext {
 public:
  FlagRuleContext(const Rule& the_rule, const CommandLine& the_line, MergedLines the_merged,
                  const Selection& the_selection)
      : rule(the_rule), line(the_line), merged(the_merged), selection(the_selection) {}

  const Rule& rule;
  const CommandLine& line;
  /// What the line becomes with its other layers, in each build or release.
  MergedLines merged;
  const Selection& selection;
  /// The program that the rule is about. The line may be shared with others.
  std::string_view program;
  /// The operands after the subcommand.
  Words operands;
  /// The rule's own words for what is wrong, or "".
  std::string_view message;
  /// Where the first `when` condition holds.
  std::vector<Location> matches;
  /// The rule's edits here, which are one change.
  Edits edits;

  /// The place that made the rule apply.
  Location where() const { return matches.empty() ? locate(*line.origin) : matches.front(); }
  bool has_fix() const { return !fixes_.empty(); }

  /// Whether another layer passes the flag in some build or release, and this line does not.
  bool is_set_elsewhere(std::string_view flag) const;

  /// Names a place that the edits mend. The rule's message, if any, is used instead of `fallback`.
  void fix(Location at, std::string_view fallback);
  /// Says why the edits cannot be made. Every place that they would have mended is reported.
  void refuse(std::string reason) { refusal_ = std::move(reason); }
  /// A note that holds only if the edits are made.
  void note_on_fix(std::string text) { note_ = std::move(text); }
  /// Says what the edits can cost, so that they need `--unsafe`.
  void risk(std::string_view cost) { risk_ = cost; }
  /// A finding that stands whatever becomes of the edits.
  void diagnostic(Level level, Location at, Interned text, bool once = false);

  /// Returns the fix, if there is one.
  Fix* submit(DiagnosticSink& report) &&;

 private:
  std::vector<Diagnostic> fixes_;
  std::vector<Diagnostic> diagnostics_;
  std::string refusal_;
  std::string note_;
  std::string_view risk_;
};

/// Gives a flag another name, with as many dashes as that name needs.
void respell(Edits& edits, const Setting& flag, std::string_view name);

}  // namespace migrate::flags
