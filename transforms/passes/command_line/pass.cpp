#include "transforms/passes/command_line/pass.hpp"

#include "transforms/views/index.hpp"

namespace migrate {

CommandLinePass::CommandLinePass(const Rules& rules, const Selection& selection)
    : programs_(selection.catalog()) {
  rules_.reserve(rules.size());
  for (const Rule* rule : rules) rules_.emplace_back(*rule, programs_, selection);
}

void CommandLinePass::add_search_terms(SearchTerms& terms) const {
  for (const flags::FlagRule& rule : rules_) rule.add_search_terms(terms);
  for (const Installer& installer : programs_.installers()) {
    for (const std::string_view word : installer.words) terms.triggers.emplace_back(word);
  }
}

void CommandLinePass::visit(const IndexedFile& file, const Index& index,
                            DiagnosticSink& report) const {
  for (const CommandLine& line : index.command_lines().in(file)) {
    for (const flags::FlagRule& rule : rules_) rule.apply(line, report);
  }
}

}  // namespace migrate
