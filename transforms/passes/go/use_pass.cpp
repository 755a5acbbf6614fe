#include <algorithm>
#include <map>
#include <optional>
#include <set>

#include "transforms/core/path.hpp"
#include "transforms/core/text.hpp"
#include "transforms/passes/go/passes.hpp"
#include "transforms/passes/go/use.hpp"
#include "transforms/views/go/modules.hpp"
#include "transforms/views/index.hpp"

namespace migrate::go {
namespace {

struct UseRule {
  explicit UseRule(const Rule& of_rule) : rule(&of_rule) {
    const Params params(*rule->with, {"module", "beside", "level", "uses"});
    beside = params.text_or("beside", "");
    module = beside.empty() ? params.text("module") : params.text_or("module", "");
    word = beside.empty() ? module : beside;
    level = read_level(params);
    params.required("uses");
    for (const Node& entry : params.list("uses")) uses.emplace_back(entry, module);
  }

  bool concerns(const Code& code) const {
    return beside.empty() || std::ranges::any_of(code.imports(), [&](const Import& import) {
             return contains(import.path, beside);
           });
  }

  const Rule* rule;
  /// Without it, packages are whole import paths.
  std::string_view module;
  /// Part of a path that the file has to import as well.
  std::string_view beside;
  /// Every file that the rule concerns holds this.
  std::string_view word;
  Level level;
  std::vector<Use> uses;
};

class UsePass : public Pass {
 public:
  UsePass(const Rules& rules, const Selection& /*selection*/) {
    for (const Rule* rule : rules) rules_.emplace_back(*rule);
  }

  void add_search_terms(SearchTerms& terms) const override {
    terms.file_names.emplace_back("go.mod");
    for (const UseRule& rule : rules_) terms.triggers.emplace_back(rule.word);
  }

  void load_dependencies(Index& index) override {
    modules_.emplace(index);
    for (const IndexedFile* file : index.files()) {
      if (file->region().language != Language::Go) continue;
      for (const UseRule& rule : rules_) {
        for (const Use& use : rule.uses) {
          if (use.unless().empty() || !contains_word(file->source.text(), use.unless())) continue;
          excused_.emplace(&use, folder_of(file->path()));
        }
      }
    }
  }

  void visit(const IndexedFile& file, const Index& /*index*/,
             DiagnosticSink& report) const override {
    for (const Region& region : file.source.regions()) {
      if (region.language == Language::Go) visit(region, report);
    }
  }

 private:
  using Candidates = std::vector<std::pair<const UseRule*, const Use*>>;

  /// The uses that the text alone does not rule out.
  Candidates candidates_in(const Region& region) const {
    const Module* own = modules_->around(region.source->path());
    std::map<std::string_view, std::vector<std::string_view>> paths;
    Candidates candidates;
    for (const UseRule& rule : rules_) {
      const std::string_view word = rule.module.empty() ? rule.word : rule.module;
      const auto [quoted, is_new] = paths.try_emplace(word);
      if (is_new) quoted->second = quoted_with(region.text, word);
      // A module keeps its own old packages for as long as it needs them.
      const auto is_own = [&](std::string_view path) { return is_within(path, own->says.path); };
      if (is_new && own != nullptr && !own->says.path.empty())
        std::erase_if(quoted->second, is_own);
      for (const Use& use : rule.uses) {
        if (use.may_occur(region.text, quoted->second) &&
            !excused_.contains({&use, folder_of(region.source->path())}))
          candidates.emplace_back(&rule, &use);
      }
    }
    return candidates;
  }

  void visit(const Region& region, DiagnosticSink& report) const {
    const Candidates candidates = candidates_in(region);
    const std::optional<Code> code = candidates.empty() ? std::nullopt : Code::read(region.text);
    if (!code) return;
    std::optional<std::vector<Member>> members;
    for (const auto& [rule, use] : candidates) {
      if (!rule->concerns(*code)) continue;
      for (const Span span : use->find(*code, members)) {
        report.diagnostics.push_back(
            {rule->rule, rule->level, locate(region, span), use->advice()});
        if (rule->level == Level::Note) break;
      }
    }
  }

  std::optional<Modules> modules_;
  std::vector<UseRule> rules_;
  /// Uses, each with a folder whose package holds its `unless` word.
  std::set<std::pair<const Use*, std::string_view>> excused_;
};

}  // namespace

std::unique_ptr<Pass> make_use_pass(const Rules& rules, const Selection& selection) {
  return make_pass<UsePass>(rules, selection);
}

}  // namespace migrate::go
