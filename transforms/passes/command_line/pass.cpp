#include "transforms/passes/registry.hpp"

#include <unordered_set>
#include <utility>

#include "transforms/engine/patches/follow_patches.hpp"
#include "transforms/passes/command_line/flag_rule.hpp"

namespace migrate {
namespace {

/// Every rule about flags has this one shape, because rules that edit the same list must be weighed
/// together against the patches that count its items.
class CommandLinePass : public Pass {
 public:
  CommandLinePass(const Rules& rules, const Selection& selection) : programs_(selection.catalog()) {
    rules_.reserve(rules.size());
    for (const Rule* rule : rules) rules_.emplace_back(*rule, programs_, selection);
  }

  void add_search_terms(SearchTerms& terms) const override {
    for (const flags::FlagRule& rule : rules_) rule.add_search_terms(terms);
    for (const Installer& installer : programs_.installers()) {
      for (const std::string_view word : installer.words) terms.triggers.emplace_back(word);
    }
  }

  void load_dependencies(Index& index) override {
    for (const Patch& patch : index.patches()) {
      if (patch.body != nullptr) patched_.insert(patch.body->region->source);
      if (patch.is_merge()) continue;
      for (const Object* target : patch.targets) patched_.insert(target->node->region->source);
    }
  }

  void visit(const IndexedFile& file, const Index& /*index*/,
             DiagnosticSink& report) const override {
    if (!patched_.contains(&file.source)) apply_rules(file, report);
  }

  void finish(const Index& index, DiagnosticSink& report) override {
    DiagnosticSink found;
    for (const IndexedFile* file : index.files()) {
      if (patched_.contains(&file->source)) apply_rules(*file, found);
    }
    const PatchTrace trace = found.fixes.empty() ? PatchTrace{} : trace_patches(index, programs_);
    flags::follow_patches(std::move(found), trace, index, report);
  }

 private:
  void apply_rules(const IndexedFile& file, DiagnosticSink& report) const {
    for (const CommandLine& line : file.command_lines) {
      for (const flags::FlagRule& rule : rules_) rule.apply(line, report);
    }
  }

  Programs programs_;
  std::vector<flags::FlagRule> rules_;
  /// The files that hold patches or their targets. They wait for `finish`.
  std::unordered_set<const Source*> patched_;
};

}  // namespace

std::vector<Shape> flag_shapes() { return {{"command-line", make_pass<CommandLinePass>}}; }

}  // namespace migrate
