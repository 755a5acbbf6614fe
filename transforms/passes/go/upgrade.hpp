#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "transforms/passes/go/plan.hpp"

namespace migrate::go {

/// The `go-upgrade` rules of one dependency at work on a repository.
///
/// A module's files and its go.mod compile only together, so they make one fix.
class Upgrade {
 public:
  /// `steps` are in the order of their releases. With `raises_pins`, a module that is edited gets
  /// the versions of the last one; otherwise, of the last one that edits it.
  Upgrade(std::vector<UpgradeTable> steps, bool raises_pins)
      : steps_(std::move(steps)), raises_pins_(raises_pins) {}

  const std::vector<UpgradeTable>& steps() const { return steps_; }
  /// Plans every file, pulling in the rest of a package where a new name might clash.
  void plan(Index& index);
  void propose(const Index& index, DiagnosticSink& report) const;

 private:
  struct Unit {
    const IndexedFile* file;
    const Region* region;
    const UpgradeTable* table;
    Plan plan;
    /// "" for text that is not Go.
    std::string_view package;
  };

  /// All steps as one, for a module or for code outside any.
  const UpgradeTable& table_for(const Module* module);
  static void plan(Unit& unit, const Names& package_names);
  void avoid_clashes(Index& index);
  void add(const Region& region, const Plan& plan, Fix& fix, DiagnosticSink& report) const;
  void add_module(const Module& module, Fix& fix, DiagnosticSink& report) const;
  /// Blocks the fix if the unit imports a package that the moved ones no longer fit.
  void check_compatibility(const Unit& unit, Fix& fix) const;
  /// Gives the fix a risk if the module rises past changes that no rule knows, and the file imports
  /// them.
  void check_unknown_changes(const IndexedFile& file, const Module& module, Fix& fix) const;
  void find_own_old_packages(Index& index);
  void report_own_old_packages(const Index& index, DiagnosticSink& report) const;

  std::vector<UpgradeTable> steps_;
  bool raises_pins_;
  std::optional<Modules> modules_;
  std::map<const Module*, UpgradeTable> tables_;
  std::vector<Unit> units_;
  /// The repository's own API packages that keep the old types and have no successor yet.
  std::vector<std::string> own_old_packages_;
};

}  // namespace migrate::go
