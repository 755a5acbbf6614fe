#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "transforms/catalog/params.hpp"
#include "transforms/catalog/rule.hpp"

namespace migrate::go {

/// `package.Name`, where the package is a whole import path or a glob over them.
struct Symbol {
  std::string package;
  std::string_view name;
};

struct MovedSymbol {
  Symbol from;
  Symbol to;
  /// For each number of arguments that a call may have, those to drop, counted from 1.
  std::map<std::size_t, std::vector<std::size_t>> drop;
  std::string_view note;
  const Rule* rule = nullptr;
};

struct MovedPackage {
  std::string path;
  const Rule* rule = nullptr;
};

/// A module or the `go` directive, and the version that it is raised to.
struct Floor {
  std::string_view module;
  std::string_view text;
  Version version;
};

/// The `with` map of a `go-upgrade` rule.
struct UpgradeTable {
  explicit UpgradeTable(const Rule& of_rule);

  const Rule* rule;
  std::string_view module;
  /// Old import paths to new ones.
  std::map<std::string, MovedPackage, std::less<>> packages;
  /// Old paths that the release gives to other code, so that only an older module follows them.
  std::vector<std::string> reused;
  /// If there are any: globs over the other packages that a module may import and still compile.
  std::vector<std::string> compatible;
  /// Starts of whole import paths whose own changes no rule knows.
  std::vector<std::string_view> unchecked;
  std::multimap<std::string_view, MovedSymbol> symbols;
  /// What to call a package whose own name is taken, or is only a version.
  std::map<std::string, std::string_view, std::less<>> aliases;
  /// Said of an old import that has to stay.
  std::string_view retained;

  /// The module and those that are released with it.
  std::vector<Floor> family;
  /// Raised in a go.mod that needs the family.
  std::vector<Floor> companions;
  /// Raised there too, and in the modules below it.
  std::vector<Floor> tools;
  Floor language;
  /// Modules that were split from the family, and have to be required beside it.
  std::vector<Floor> split_off;

  /// Makes its packages and symbols go on through a later upgrade.
  void continue_with(const UpgradeTable& later);
  /// Null for a symbol that stays.
  const MovedSymbol* moved(std::string_view package, std::string_view name) const;
};

/// The import path of `package`, which is given relative to `module`.
std::string import_path(std::string_view module, std::string_view package);

}  // namespace migrate::go
