#include <fmt/format.h>

#include "transforms/core/path.hpp"
#include "transforms/core/text.hpp"
#include "transforms/passes/go/arguments.hpp"
#include "transforms/passes/go/plan.hpp"
#include "transforms/syntax/go/alignment.hpp"

namespace migrate::go {
namespace {

class CodePlanner {
 public:
  CodePlanner(const UpgradeTable& table, const Code& code, const Names& package_names)
      : table_(table), code_(code), tokens_(code.tokens()), package_names_(package_names) {}

  Plan run() && {
    for (const Import& import : code_.imports()) follow_package(import);
    find_moved_symbols();
    for (const std::size_t qualifier : code_.qualifiers()) {
      if (!moves_.contains(qualifier + 2)) state_of(*code_.import_at(qualifier)).is_used = true;
    }
    for (const Import& import : code_.imports()) name_package(import);
    for (const auto& [token, symbol] : moves_) move_symbol(token, *symbol);
    rename_qualifiers();
    for (const Import& import : code_.imports()) write_import(import);

    normalize(plan_.edits);
    append(realign(tokens_, plan_.edits));
    append(edit_imports(tokens_.text(), code_.imports(), import_changes_));
    return std::move(plan_);
  }

 private:
  /// What an import becomes.
  struct State {
    ImportSpec spec;
    std::string name;
    bool is_used = false;
    bool lost_a_use = false;
    const Rule* moved_by = nullptr;
    /// Another import of the file leads to the same package now.
    bool is_merged = false;
  };

  std::size_t position_of(const Import& import) const {
    return static_cast<std::size_t>(&import - code_.imports().data());
  }
  State& state_of(const Import& import) { return states_[position_of(import)]; }

  void append(const TextEdits& edits) {
    plan_.edits.insert(plan_.edits.end(), edits.begin(), edits.end());
  }

  void follow_package(const Import& import) {
    State& state = states_.emplace_back(
        State{{std::string(import.alias), std::string(import.path)}, std::string(import.name())});
    if (import.alias == ".") dot_imports_.emplace(import.path, &import);
    const auto moved = table_.packages.find(import.path);
    if (moved == table_.packages.end()) return;
    // A package that keeps its version has only moved, so nobody needs the old one.
    const bool keeps_version = base_name(import.path) == base_name(moved->second.path);
    plan_.imports_old = plan_.imports_old || !keeps_version;
    if (keeps_version || !code_.retains(import)) {
      state.spec.path = moved->second.path;
      state.moved_by = moved->second.rule;
      return;
    }
    plan_.diagnostics.push_back(
        {Level::Note, import.span, fmt::format("{} stays: {}", import.path, table_.retained)});
  }

  void find_moved_symbols() {
    for (std::size_t i = 0; i < tokens_.size(); ++i) {
      if (!tokens_.is_name(i) || !table_.symbols.contains(tokens_[i])) continue;
      if (const Import* import = code_.import_at(i - 2)) consider(i, *import);
      if (!tokens_.is_free_name(i)) continue;
      for (const auto& [path, import] : dot_imports_) consider(i, *import);
    }
    std::map<std::size_t, const MovedSymbol*> calls = moves_;
    std::erase_if(calls, [](const auto& call) { return call.second->drop.empty(); });
    for (const auto& [token, removal] : drop_arguments(code_, calls)) {
      for (const Span span : removal.spans) plan_.edits.push_back({span, ""});
      if (removal.obstacle.empty()) continue;
      leave(token, *moves_[token], "it takes fewer arguments, and " + removal.obstacle);
      moves_.erase(token);
    }
  }

  void consider(std::size_t token, const Import& import) {
    const MovedSymbol* symbol = table_.moved(import.path, tokens_[token]);
    if (symbol == nullptr) return;
    const std::string& path = state_of(import).spec.path;
    // A retained package still has its old symbols.
    if (table_.packages.contains(path)) return;
    if (import.alias == "." && path != symbol->to.package) {
      return leave(token, *symbol, "the dot import may have no other use");
    }
    moves_[token] = symbol;
  }

  static std::string describe(const MovedSymbol& symbol) {
    return fmt::format("{} becomes {}.{}", symbol.from.name, symbol.to.package, symbol.to.name);
  }

  void leave(std::size_t token, const MovedSymbol& symbol, std::string_view reason) {
    plan_.diagnostics.push_back({Level::Manual, tokens_.span(token),
                                 fmt::format("{}; {}", describe(symbol), reason), symbol.rule});
  }

  bool is_free(std::string_view name) {
    if (used_names_.empty()) used_names_ = code_.used_names();
    return !used_names_.contains(name) && !package_names_.contains(name) &&
           !has(plan_.introduced, name);
  }

  /// Finds a name for a package that nothing in the file or its package uses yet.
  State& introduce(const std::string& path, bool prefer_alias) {
    const auto [entry, is_new] = introduced_.try_emplace(path);
    if (!is_new) return entry->second;
    const std::string own(base_name(path));
    const auto known = table_.aliases.find(path);
    const std::string alias = known == table_.aliases.end() ? own : std::string(known->second);
    std::string name = !prefer_alias && is_free(own) ? own : alias;
    for (int number = 2; !is_free(name); ++number) name = fmt::format("{}_{}", alias, number);
    plan_.introduced.push_back(name);
    return entry->second = {{name == own ? "" : name, path}, name};
  }

  void name_package(const Import& import) {
    State& state = state_of(import);
    if (import.alias.empty() && base_name(state.spec.path) != state.name) {
      const State& named = introduce(state.spec.path, false);
      state.spec = named.spec;
      state.name = named.name;
    }
    const bool hidden = state.name == import.name() && code_.is_shadowed(import.name());
    if (hidden || one_of(import.alias, {"_", "."})) return;
    State& first = *providers_.emplace(state.spec.path, &state).first->second;
    if (&first == &state || (first.moved_by == nullptr && state.moved_by == nullptr)) return;
    state.is_merged = first.is_used = true;
    state.name = first.name;
  }

  /// The qualifier for `path`, which is imported beside `origin` if the file lacks it.
  const std::string& qualifier_for(const std::string& path, const Import& origin) {
    State*& provider = providers_[path];
    if (provider == nullptr) {
      provider = &introduce(path, is_api_version(base_name(path)));
      import_changes_.added.emplace(position_of(origin), provider->spec);
    }
    provider->is_used = true;
    return provider->name;
  }

  void move_symbol(std::size_t token, const MovedSymbol& symbol) {
    const Span span = tokens_.span(token);
    plan_.changes.push_back({Level::Fix, span, describe(symbol), symbol.rule});
    if (!symbol.note.empty())
      plan_.changes.push_back({Level::Note, span, std::string(symbol.note), symbol.rule});
    if (symbol.to.name != symbol.from.name)
      plan_.edits.push_back({span, std::string(symbol.to.name)});
    const Import* origin = code_.import_at(token - 2);
    if (origin == nullptr) return;
    State& state = state_of(*origin);
    const bool stays = state.spec.path == symbol.to.package;
    (stays ? state.is_used : state.lost_a_use) = true;
    requalify(token - 2, stays ? state.name : qualifier_for(symbol.to.package, *origin));
  }

  void requalify(std::size_t token, const std::string& name) {
    if (tokens_[token] != name) plan_.edits.push_back({tokens_.span(token), name});
  }

  void rename_qualifiers() {
    for (const std::size_t token : code_.qualifiers()) {
      if (!moves_.contains(token + 2)) requalify(token, state_of(*code_.import_at(token)).name);
    }
  }

  void write_import(const Import& import) {
    const State& state = state_of(import);
    const bool dropped = state.is_merged || (state.lost_a_use && !state.is_used);
    if (dropped) import_changes_.replaced[position_of(import)] = std::nullopt;
    if (state.spec.path == import.path) return;
    if (!dropped) import_changes_.replaced[position_of(import)] = state.spec;
    plan_.changes.push_back({Level::Fix, import.span,
                             fmt::format("{} becomes {}", import.path, state.spec.path),
                             state.moved_by});
  }

  const UpgradeTable& table_;
  const Code& code_;
  const Tokens& tokens_;
  const Names& package_names_;
  Names used_names_;
  /// One for each import.
  std::vector<State> states_;
  std::map<std::string, State> introduced_;
  std::map<std::string, State*> providers_;
  std::map<std::string_view, const Import*> dot_imports_;
  /// By the token of the symbol's name.
  std::map<std::size_t, const MovedSymbol*> moves_;
  ImportChanges import_changes_;
  Plan plan_;
};

}  // namespace

Plan plan_code(const UpgradeTable& table, const Code& code, const Names& package_names) {
  return CodePlanner(table, code, package_names).run();
}

}  // namespace migrate::go
