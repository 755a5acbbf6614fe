#include "transforms/passes/go/upgrade_table.hpp"

#include <charconv>

#include "transforms/core/text.hpp"

namespace migrate::go {
namespace {

Symbol read_symbol(const Params& params, std::string_view key, std::string_view module) {
  const std::string_view text = params.text(key);
  const std::size_t dot = text.rfind('.');
  if (dot == npos || dot + 1 == text.size()) {
    throw CatalogError(params.required(key), "expected package.Symbol");
  }
  return {import_path(module, text.substr(0, dot)), text.substr(dot + 1)};
}

/// A number from 1 up to, but not including, `limit`.
std::size_t read_count(const Node& where, std::string_view text, std::size_t limit) {
  std::size_t count = 0;
  std::from_chars(text.data(), text.data() + text.size(), count);
  if (count > 0 && count < limit) return count;
  throw CatalogError(where, "expected a number of arguments with positions before the last");
}

MovedSymbol read_moved_symbol(const Node& entry, std::string_view module) {
  const Params params(entry, {"from", "to", "drop_arguments", "note"});
  MovedSymbol symbol{.from = read_symbol(params, "from", module),
                     .to = read_symbol(params, "to", module),
                     .note = params.text_or("note", "")};
  for (const Node& call : params.map("drop_arguments")) {
    const std::size_t count = read_count(call, call.key(), npos);
    for (const Node& position : call) {
      symbol.drop[count].push_back(read_count(position, position.text(), count));
    }
  }
  return symbol;
}

Floor read_floor(const Node& entry) {
  const std::optional<Version> version = Version::parse(entry.text());
  if (!version) throw CatalogError(entry, "expected a version");
  return {entry.key(), entry.text(), *version};
}

std::vector<Floor> read_floors(const Node& map) {
  std::vector<Floor> floors;
  for (const Node& entry : map) floors.push_back(read_floor(entry));
  return floors;
}

}  // namespace

std::string import_path(std::string_view module, std::string_view package) {
  if (module.empty()) return std::string(package);
  return package == "." ? std::string(module) : std::string(module).append("/").append(package);
}

UpgradeTable::UpgradeTable(const Rule& of_rule) : rule(&of_rule) {
  const Params params(
      *rule->with, {"module", "packages", "symbols", "aliases", "retained", "require", "companions",
                    "tools", "go", "reused", "compatible", "unchecked", "split-off"});
  module = params.text("module");
  for (const Node& entry : params.map("packages")) {
    if (entry.text().empty()) throw CatalogError(entry, "expected the new package");
    packages[import_path(module, entry.key())] = {import_path(module, entry.text()), rule};
  }
  for (const Node& entry : params.list("symbols")) {
    MovedSymbol symbol = read_moved_symbol(entry, module);
    symbol.rule = rule;
    symbols.emplace(symbol.from.name, symbol);
  }
  for (const Node& entry : params.map("aliases")) {
    aliases[import_path(module, entry.key())] = entry.text();
  }
  for (const std::string_view name : params.texts("reused"))
    reused.push_back(import_path(module, name));
  for (const std::string_view name : params.texts("compatible"))
    compatible.push_back(import_path(module, name));
  unchecked = params.texts("unchecked");
  split_off = read_floors(params.map("split-off"));
  retained = params.text_or("retained", "the old types are needed here");
  family = read_floors(params.map("require"));
  companions = read_floors(params.map("companions"));
  tools = read_floors(params.map("tools"));
  if (params.has("go")) language = read_floor(params.required("go"));
}

void UpgradeTable::continue_with(const UpgradeTable& later) {
  for (auto& [old, package] : packages) {
    const auto next = later.packages.find(package.path);
    if (next != later.packages.end()) package = next->second;
  }
  packages.insert(later.packages.begin(), later.packages.end());
  for (auto& [name, symbol] : symbols) {
    const MovedSymbol* next = later.moved(symbol.to.package, symbol.to.name);
    if (next != nullptr) symbol.to = next->to;
    if (next != nullptr) symbol.rule = later.rule;
    if (const auto package = later.packages.find(symbol.to.package);
        package != later.packages.end()) {
      symbol.to.package = package->second.path;
      symbol.rule = later.rule;
    }
  }
  symbols.insert(later.symbols.begin(), later.symbols.end());
  aliases.insert(later.aliases.begin(), later.aliases.end());
}

const MovedSymbol* UpgradeTable::moved(std::string_view package, std::string_view name) const {
  for (auto [symbol, end] = symbols.equal_range(name); symbol != end; ++symbol) {
    if (glob_match(symbol->second.from.package, package)) return &symbol->second;
  }
  return nullptr;
}

}  // namespace migrate::go
