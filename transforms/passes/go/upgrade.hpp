#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "transforms/passes/go/plan.hpp"

namespace migrate::go {

/// One `go-upgrade` rule at work on a repository.
///
/// A module's files and its go.mod compile only together, so they make one fix.
class Upgrade {
 public:
  explicit Upgrade(const Rule& rule) : table_(rule) {}

  const UpgradeTable& table() const { return table_; }
  /// Plans every file, pulling in the rest of a package where a new name might clash.
  void plan(Index& index);
  void propose(const Index& index, DiagnosticSink& report) const;

 private:
  struct Unit {
    const IndexedFile* file;
    const Region* region;
    Plan plan;
    /// "" for text that is not Go.
    std::string_view package;
  };

  void plan(Unit& unit, const Names& package_names) const;
  void avoid_clashes(Index& index);
  void add(const Region& region, const Plan& plan, Fix& fix, DiagnosticSink& report) const;
  void find_own_old_packages(Index& index);
  void report_own_old_packages(const Index& index, DiagnosticSink& report) const;

  UpgradeTable table_;
  std::vector<Unit> units_;
  /// The repository's own API packages that keep the old types and have no successor yet.
  std::vector<std::string> own_old_packages_;
};

}  // namespace migrate::go
