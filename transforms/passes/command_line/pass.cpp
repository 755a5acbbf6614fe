#include "transforms/passes/command_line/pass.hpp"

#include <unordered_map>

#include "transforms/views/index.hpp"

namespace migrate {

CommandLinePass::CommandLinePass(const Rules& rules, const Selection& selection)
    : programs_(selection.catalog()) {
  rules_.reserve(rules.size());
  std::set<std::string_view> subcommands;
  for (const Rule* rule : rules)
    rules_.emplace_back(*rule, programs_, selection).add_subcommands(subcommands);
  unparsed_.emplace(programs_, std::move(subcommands));
}

void CommandLinePass::add_search_terms(SearchTerms& terms) const {
  for (const flags::FlagRule& rule : rules_) rule.add_search_terms(terms);
  for (const Installer& installer : programs_.installers()) {
    for (const std::string_view word : installer.words) terms.triggers.emplace_back(word);
  }
}

void CommandLinePass::load_dependencies(Index& index) { layers_ = flags::Layers(index); }

void CommandLinePass::visit(const IndexedFile& file, const Index& index,
                            DiagnosticSink& report) const {
  for (const CommandLine& line : index.command_lines().in(file)) {
    if (!layers_.of(line).empty()) continue;
    for (const flags::FlagRule& rule : rules_) rule.apply(line, {}, report);
  }
  for (const CommandLine& line : unparsed_->find(file, index.command_lines().in(file))) {
    for (const flags::FlagRule& rule : rules_) rule.apply(line, {}, report);
  }
}

/// Lines with layers are judged here, because a visit may read only its own file.
void CommandLinePass::finish(const Index& index, DiagnosticSink& report) {
  std::vector<const CommandLine*> layered = index.command_lines().all();
  std::erase_if(layered, [&](const CommandLine* line) { return layers_.of(*line).empty(); });
  for (const flags::FlagRule& rule : rules_) {
    std::unordered_map<const flags::MergedLine*, Fix*> first_fix;
    for (const CommandLine* line : layered) {
      Fix* fix = rule.apply(*line, layers_.of(*line), report);
      // The engine links the layers of a container, where it follows patches.
      if (fix == nullptr || line->place != CommandLine::Place::Installer) continue;
      // A key that changes in one layer alone would no longer override the other layers' key.
      for (const flags::MergedLine* merged : layers_.of(*line)) {
        const auto [first, is_new] = first_fix.emplace(merged, fix);
        if (!is_new) fix->link(*first->second);
      }
    }
  }
}

}  // namespace migrate
