#include <algorithm>
#include <set>

#include "transforms/core/path.hpp"
#include "transforms/core/text.hpp"
#include "transforms/passes/go/passes.hpp"
#include "transforms/passes/go/use.hpp"
#include "transforms/views/index.hpp"

namespace migrate::go {
namespace {

struct UseRule {
  explicit UseRule(const Rule& of_rule) : rule(&of_rule) {
    const Params params(*rule->with, {"module", "beside", "level", "uses"});
    const std::string_view module = params.text("module");
    beside = params.text_or("beside", "");
    word = beside.empty() ? module : beside;
    level = read_level(params);
    params.required("uses");
    for (const Node& entry : params.list("uses")) uses.emplace_back(entry, module);
  }

  bool concerns(const Code& code) const {
    return beside.empty() || std::ranges::any_of(code.imports(), [&](const Import& import) {
             return import.path.starts_with(beside);
           });
  }

  const Rule* rule;
  /// The start of a path that the file has to import as well.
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
    for (const UseRule& rule : rules_) terms.triggers.emplace_back(rule.word);
  }

  void load_dependencies(Index& index) override {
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
  void visit(const Region& region, DiagnosticSink& report) const {
    const auto may_apply = [&](const UseRule& rule) { return contains(region.text, rule.word); };
    if (std::ranges::none_of(rules_, may_apply)) return;
    const std::optional<Code> code = Code::read(region.text);
    if (!code) return;
    std::optional<std::vector<Member>> members;
    for (const UseRule& rule : rules_) {
      if (!rule.concerns(*code)) continue;
      for (const Use& use : rule.uses) {
        if (excused_.contains({&use, folder_of(region.source->path())})) continue;
        for (const Span span : use.find(*code, members)) {
          report.diagnostics.push_back({rule.rule, rule.level, locate(region, span), use.advice()});
          if (rule.level == Level::Note) break;
        }
      }
    }
  }

  std::vector<UseRule> rules_;
  /// Uses, each with a folder whose package holds its `unless` word.
  std::set<std::pair<const Use*, std::string_view>> excused_;
};

}  // namespace

std::unique_ptr<Pass> make_use_pass(const Rules& rules, const Selection& selection) {
  return make_pass<UsePass>(rules, selection);
}

}  // namespace migrate::go
