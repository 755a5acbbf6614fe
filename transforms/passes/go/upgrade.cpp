#include "transforms/passes/go/upgrade.hpp"

#include <fmt/format.h>

#include <algorithm>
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

class UpgradePass : public Pass {
 public:
  UpgradePass(const Rules& rules, const Selection& /*selection*/) {
    for (const Rule* rule : rules) upgrades_.emplace_back(*rule);
  }

  void add_search_terms(SearchTerms& terms) const override {
    terms.file_names.emplace_back("go.mod");
    for (const Upgrade& upgrade : upgrades_) {
      const UpgradeTable& table = upgrade.table();
      terms.triggers.push_back(import_path(table.module, ""));
      for (const auto& [path, successor] : table.packages) {
        terms.mentions.push_back({table.rule, path, looks_imported});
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

void Upgrade::plan(Index& index) {
  const std::string word = import_path(table_.module, "");
  for (const IndexedFile* file : index.files()) {
    for (const Region* region : regions_with(file->source, word)) units_.push_back({file, region});
  }
  if (units_.empty()) return;
  parallel_for(units_.size(), [&](std::size_t i) { plan(units_[i], {}); });
  avoid_clashes(index);
  find_own_old_packages(index);
}

void Upgrade::plan(Unit& unit, const Names& package_names) const {
  const std::optional<Code> code = Code::read(unit.region->text);
  if (!code) {
    for (const auto& [name, symbol] : table_.symbols) {
      const std::size_t at = unit.region->text.find(name);
      if (at == npos || !contains(unit.region->text, symbol.from.package + '"')) continue;
      unit.plan.diagnostics.push_back(
          {Level::Manual,
           {at, at + name.size()},
           fmt::format("{} has moved, but this code does not parse", name)});
    }
    return;
  }
  unit.package = code->package();
  unit.plan = plan_code(table_, *code, package_names);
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
  fix.rule = table_.rule;
  for (const TextEdit& edit : plan.edits) fix.edits.splice(region.root(), edit.span, edit.text);
  std::vector<Plan::Line> changes = plan.changes;
  std::ranges::stable_sort(changes, {}, [](const Plan::Line& line) { return line.span.begin; });
  for (const Plan::Line& line : changes) {
    fix.diagnostics.push_back({table_.rule, line.level, locate(region, line.span), line.message});
  }
  for (const Plan::Line& line : plan.diagnostics) {
    report.diagnostics.push_back(
        {table_.rule, line.level, locate(region, line.span), line.message});
  }
}

void Upgrade::propose(const Index& index, DiagnosticSink& report) const {
  const Modules modules(index);
  // Files outside any module go by package. Skipped files and snippets stand alone.
  std::map<std::string_view, Fix> together;
  std::deque<Fix> alone;
  for (const Unit& unit : units_) {
    const std::string& path = unit.file->path();
    const Module* module = modules.around(path);
    const std::string_view group = module != nullptr ? module->file->path() : folder_of(path);
    const bool joins = is_go_file(*unit.file) && unit.file->skip_reason.empty();
    add(*unit.region, unit.plan, joins ? together[group] : alone.emplace_back(), report);
  }
  for (const auto& [folder, module] : modules.all()) {
    const Module* outer = modules.around(folder);
    Fix& own = together[module.file->path()];
    if (!own.edits.empty() || depends_directly(table_, module)) {
      add(module.file->region(), plan_module(table_, module, PinScope::Everything), own, report);
    } else if (outer != nullptr && depends_directly(table_, *outer)) {
      add(module.file->region(), plan_module(table_, module, PinScope::Tools), own, report);
    }
  }
  for (auto& [group, fix] : together) alone.push_back(std::move(fix));
  for (Fix& fix : alone) {
    if (!fix.edits.empty()) report.add(std::move(fix));
  }
  report_own_old_packages(index, report);
}

void Upgrade::find_own_old_packages(Index& index) {
  const Modules modules(index);
  // For each API, by its folder: the newest version's package, and whether that keeps the old
  // types.
  std::map<std::string, std::pair<std::string, bool>> newest;
  for (const Unit& unit : units_) {
    const std::string path = modules.import_path_of(unit.file->path());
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
          {table_.rule,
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
