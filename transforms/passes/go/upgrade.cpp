#include "transforms/passes/go/upgrade.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <set>

#include "transforms/core/parallel.hpp"
#include "transforms/core/path.hpp"
#include "transforms/core/text.hpp"
#include "transforms/passes/go/passes.hpp"
#include "transforms/views/index.hpp"

namespace migrate::go {
namespace {

bool is_go_file(const IndexedFile& file) { return file.region().language == Language::Go; }

/// Whether the quoted path ends a line that holds nothing else but `import` and an alias.
bool looks_imported(std::string_view text, Span path) {
  if (char_at(text, path.begin - 1) != '"' || char_at(text, path.end) != '"') return false;
  std::size_t start = path.begin - 1;
  while (start > 0 && (is_identifier(text[start - 1]) || is_blank(text[start - 1]))) --start;
  const std::size_t end = skip_blanks(text, path.end + 1);
  const std::string_view before = trim(Span(start, path.begin - 1).of(text));
  return (start == 0 || text[start - 1] == '\n') && (end == text.size() || is_break(text[end])) &&
         (before.starts_with("import") || !contains(before, " "));
}

/// Whether the text names a package or a symbol that moves. Most files do not, and need no tokens.
bool may_change(const UpgradeTable& table, std::string_view text) {
  const std::vector<std::string_view> paths = quoted_with(text, table.module);
  return std::ranges::any_of(paths, [&](std::string_view path) {
    return table.packages.contains(path) ||
           std::ranges::any_of(table.symbols, [&](const auto& each) {
             return glob_match(each.second.from.package, path) && contains(text, each.first);
           });
  });
}

class UpgradePass : public Pass {
 public:
  UpgradePass(const Rules& rules, const Selection& selection) {
    Rules ordered = rules;
    std::ranges::stable_sort(ordered, {}, &Rule::breaks);
    // A team's own rules stay apart from the built-in ones.
    std::map<std::pair<std::string_view, bool>, std::vector<UpgradeTable>> by_module;
    for (const Rule* rule : ordered) {
      UpgradeTable table(*rule);
      std::vector<UpgradeTable>& steps = by_module[{table.module, rule->is_built_in}];
      steps.push_back(std::move(table));
    }
    for (auto& [module, steps] : by_module)
      upgrades_.emplace_back(std::move(steps), selection.options().pins);
  }

  void add_search_terms(SearchTerms& terms) const override {
    terms.file_names.emplace_back("go.mod");
    for (const Upgrade& upgrade : upgrades_) {
      terms.triggers.push_back(import_path(upgrade.steps().front().module, ""));
      for (const UpgradeTable& step : upgrade.steps()) {
        terms.triggers.insert(terms.triggers.end(), step.unchecked.begin(), step.unchecked.end());
        for (const auto& [path, successor] : step.packages) {
          if (!has(step.reused, path)) terms.mentions.push_back({step.rule, path, looks_imported});
        }
      }
    }
  }

  void load_dependencies(Index& index) override {
    for (Upgrade& upgrade : upgrades_) upgrade.plan(index);
  }

  void finish(const Index& index, DiagnosticSink& report) override {
    for (const Upgrade& upgrade : upgrades_) upgrade.propose(index, report);
  }

 private:
  std::vector<Upgrade> upgrades_;
};

}  // namespace

const UpgradeTable& Upgrade::table_for(const Module* module) {
  if (const auto known = tables_.find(module); known != tables_.end()) return known->second;
  std::optional<UpgradeTable> table;
  for (UpgradeTable step : steps_) {
    if (module == nullptr || !is_behind(step, *module)) {
      for (const std::string& path : step.reused) step.packages.erase(path);
    }
    if (table) table->continue_with(step);
    if (!table) table = std::move(step);
  }
  return tables_.emplace(module, std::move(table).value()).first->second;
}

void Upgrade::plan(Index& index) {
  modules_.emplace(index);
  const std::string word = import_path(steps_.front().module, "");
  for (const IndexedFile* file : index.files()) {
    for (const Region* region : regions_with(file->source, word))
      units_.push_back({file, region, &table_for(modules_->around(file->path()))});
  }
  if (units_.empty()) return;
  parallel_for(units_.size(), [&](std::size_t i) { plan(units_[i], {}); });
  avoid_clashes(index);
  find_own_old_packages(index);
}

void Upgrade::plan(Unit& unit, const Names& package_names) {
  if (!may_change(*unit.table, unit.region->text)) return;
  const std::optional<Code> code = Code::read(unit.region->text);
  if (!code) {
    for (const auto& [name, symbol] : unit.table->symbols) {
      const std::size_t at = unit.region->text.find(name);
      if (at == npos || !contains(unit.region->text, symbol.from.package + '"')) continue;
      unit.plan.diagnostics.push_back(
          {Level::Manual,
           {at, at + name.size()},
           fmt::format("{} has moved, but this code does not parse", name),
           symbol.rule});
    }
    return;
  }
  unit.package = code->package();
  unit.plan = plan_code(*unit.table, *code, package_names);
}

void Upgrade::avoid_clashes(Index& index) {
  using Package = std::pair<std::string_view, std::string_view>;
  std::map<Package, Names> declared;
  std::set<std::string> clauses;
  std::set<std::string_view> folders;
  for (const Unit& unit : units_) {
    if (unit.plan.introduced.empty() || !is_go_file(*unit.file)) continue;
    if (!unit.file->skip_reason.empty()) continue;
    clauses.insert(fmt::format("package {}", unit.package));
    folders.insert(folder_of(unit.file->path()));
  }
  if (clauses.empty()) return;
  index.load_containing({clauses.begin(), clauses.end()});
  for (const IndexedFile* file : index.files()) {
    const std::string_view folder = folder_of(file->path());
    if (!is_go_file(*file) || !folders.contains(folder)) continue;
    if (const std::optional<Code> code = Code::read(file->source.text())) {
      declared[{folder, code->package()}].merge(code->declared_names());
    }
  }
  for (Unit& unit : units_) {
    const Names& names = declared[{folder_of(unit.file->path()), unit.package}];
    const auto is_taken = [&](const std::string& name) { return names.contains(name); };
    if (std::ranges::any_of(unit.plan.introduced, is_taken)) plan(unit, names);
  }
}

void Upgrade::add(const Region& region, const Plan& plan, Fix& fix, DiagnosticSink& report) const {
  if (fix.rule == nullptr) fix.rule = steps_.front().rule;
  for (const TextEdit& edit : plan.edits) fix.edits.splice(region.root(), edit.span, edit.text);
  std::vector<Plan::Line> changes = plan.changes;
  std::ranges::stable_sort(changes, {}, [](const Plan::Line& line) { return line.span.begin; });
  for (const Plan::Line& line : changes) {
    const Rule* rule = line.rule != nullptr ? line.rule : fix.rule;
    if (rule->breaks > fix.rule->breaks) fix.rule = rule;
    fix.diagnostics.push_back({rule, line.level, locate(region, line.span), line.message});
    // Such a rule raises versions only for the sake of the code.
    fix.diagnostics.back().is_detail = line.rule == nullptr && rule->with_pins;
  }
  for (const Plan::Line& line : plan.diagnostics) {
    report.diagnostics.push_back({line.rule != nullptr ? line.rule : steps_.front().rule,
                                  line.level, locate(region, line.span), line.message});
  }
}

void Upgrade::check_compatibility(const Unit& unit, Fix& fix) const {
  const Module* module = modules_->around(unit.file->path());
  for (const UpgradeTable& step : steps_) {
    const bool is_reached = raises_pins_ || step.rule->breaks <= fix.rule->breaks;
    if (step.compatible.empty() || !is_reached || (module != nullptr && !is_behind(step, *module)))
      continue;
    for (const std::string_view path :
         quoted_with(unit.region->text, import_path(step.module, ""))) {
      const bool moves = unit.table->packages.contains(path) && !has(step.reused, path);
      if (moves || any_glob_matches(step.compatible, path)) continue;
      if (module != nullptr && has(step.reused, path)) continue;
      if (!fix.blocker.view().empty()) return;
      fix.blocker = fmt::format("{} imports {}, which takes other types from {} on",
                                unit.file->path(), path, step.rule->breaks.text());
    }
  }
}

void Upgrade::check_unknown_changes(const IndexedFile& file, const Module& module, Fix& fix) const {
  for (const UpgradeTable& step : steps_) {
    for (const std::string_view start : step.unchecked) {
      if (!fix.risk.empty() || !is_behind(step, module)) break;
      for (const std::string_view path : quoted_with(file.source.text(), start)) {
        fix.risk =
            fmt::format("{} imports {}, whose changes are not checked, so it may not compile",
                        file.path(), path);
      }
    }
  }
}

void Upgrade::add_module(const Module& module, Fix& fix, DiagnosticSink& report) const {
  const bool is_edited = !fix.edits.empty();
  if (is_edited && raises_pins_) fix.rule = steps_.back().rule;
  const UpgradeTable& step =
      is_edited ? *std::ranges::find(steps_, fix.rule, &UpgradeTable::rule) : steps_.front();
  // Where no code changes, raising a pin is the business of the rule for pins.
  if (!is_edited && step.rule->with_pins) return;
  const Module* outer = modules_->around(folder_of(module.file->path()));
  if (is_edited || depends_directly(step, module)) {
    add(module.file->region(), plan_module(step, module, PinScope::Everything), fix, report);
  } else if (outer != nullptr && depends_directly(step, *outer)) {
    add(module.file->region(), plan_module(step, module, PinScope::Tools), fix, report);
  }
}

void Upgrade::propose(const Index& index, DiagnosticSink& report) const {
  // Files outside any module go by package. Skipped files and snippets stand alone.
  std::map<std::string_view, Fix> together;
  std::deque<Fix> alone;
  std::vector<Fix*> fixes;
  fixes.reserve(units_.size());
  for (const Unit& unit : units_) {
    const std::string& path = unit.file->path();
    const Module* module = modules_->around(path);
    const std::string_view group = module != nullptr ? module->file->path() : folder_of(path);
    const bool joins = is_go_file(*unit.file) && unit.file->skip_reason.empty();
    fixes.push_back(joins ? &together[group] : &alone.emplace_back());
    add(*unit.region, unit.plan, *fixes.back(), report);
  }
  for (std::size_t i = 0; i < units_.size(); ++i) {
    if (!fixes[i]->edits.empty()) check_compatibility(units_[i], *fixes[i]);
  }
  for (const IndexedFile* file : index.files()) {
    const Module* module =
        raises_pins_ && is_go_file(*file) ? modules_->around(file->path()) : nullptr;
    if (module == nullptr || !file->skip_reason.empty()) continue;
    if (Fix& fix = together[module->file->path()]; !fix.edits.empty())
      check_unknown_changes(*file, *module, fix);
  }
  for (const auto& [folder, module] : modules_->all())
    add_module(module, together[module.file->path()], report);
  for (auto& [group, fix] : together) alone.push_back(std::move(fix));
  for (Fix& fix : alone) {
    if (!fix.edits.empty()) report.add(std::move(fix));
  }
  report_own_old_packages(index, report);
}

void Upgrade::find_own_old_packages(Index& index) {
  // For each API, by its folder: the newest version's package, and whether that keeps the old
  // types.
  std::map<std::string, std::pair<std::string, bool>> newest;
  for (const Unit& unit : units_) {
    const std::string path = modules_->import_path_of(unit.file->path());
    if (!is_go_file(*unit.file) || !is_api_version(base_name(path))) continue;
    auto& known = newest[std::string(folder_of(path))];
    known = std::max(known, {path, unit.plan.imports_old && !unit.file->skip_reason.empty()});
  }
  for (const auto& [folder, version] : newest) {
    if (version.second) own_old_packages_.push_back(version.first);
  }
  if (!own_old_packages_.empty()) index.load_containing(own_old_packages_);
}

void Upgrade::report_own_old_packages(const Index& index, DiagnosticSink& report) const {
  if (own_old_packages_.empty()) return;
  const WordSet words(own_old_packages_);
  for (const IndexedFile* file : index.files()) {
    if (!file->is_in_scope() || !is_go_file(*file)) continue;
    const std::string_view text = file->source.text();
    for (const auto& [word, span] : words.find_all(text)) {
      const std::size_t quote = text.rfind('"', span.begin);
      if (quote == npos || !looks_imported(text, {quote + 1, span.end})) continue;
      report.diagnostics.push_back(
          {steps_.front().rule,
           Level::Manual,
           {&file->source, span},
           fmt::format("{} stays on the old types; write a new version of it, with conversions",
                       own_old_packages_[word]),
           true});
    }
  }
}

std::unique_ptr<Pass> make_upgrade_pass(const Rules& rules, const Selection& selection) {
  return make_pass<UpgradePass>(rules, selection);
}

}  // namespace migrate::go
