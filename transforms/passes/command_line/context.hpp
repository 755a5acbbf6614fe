#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "transforms/model/pass.hpp"
#include "transforms/views/commands/command_line.hpp"

namespace migrate::flags {

/// One rule at work on one command line.
class FlagRuleContext {
 public:
  FlagRuleContext(const Rule& the_rule, const CommandLine& the_line, const Selection& the_selection)
      : rule(the_rule), line(the_line), selection(the_selection) {}

  const Rule& rule;
  const CommandLine& line;
  const Selection& selection;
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

  void submit(DiagnosticSink& report) &&;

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
