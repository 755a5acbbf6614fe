#pragma once

#include <optional>
#include <vector>

#include "transforms/model/pass.hpp"
#include "transforms/passes/command_line/flag_rule.hpp"
#include "transforms/views/commands/unparsed.hpp"

namespace migrate {

/// The shape `command-line`: edits or reports a program's flags, wherever they are written.
class CommandLinePass : public Pass {
 public:
  CommandLinePass(const Rules& rules, const Selection& selection);

  void add_search_terms(SearchTerms& terms) const override;
  void load_dependencies(Index& index) override;
  void visit(const IndexedFile& file, const Index& index, DiagnosticSink& report) const override;
  void finish(const Index& index, DiagnosticSink& report) override;

 private:
  Programs programs_;
  std::vector<flags::FlagRule> rules_;
  std::optional<UnparsedCommands> unparsed_;
  flags::Layers layers_;
};

}  // namespace migrate
