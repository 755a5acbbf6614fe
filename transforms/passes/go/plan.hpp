#pragma once

#include <string>
#include <vector>

#include "transforms/core/text_edit.hpp"
#include "transforms/model/diagnostics.hpp"
#include "transforms/passes/go/upgrade_table.hpp"
#include "transforms/views/go/code.hpp"
#include "transforms/views/go/modules.hpp"

namespace migrate::go {

/// What an upgrade does to one text, and says about it.
struct Plan {
  struct Line {
    Level level;
    Span span;
    std::string message;
    /// Null for the rule whose versions the module gets.
    const Rule* rule = nullptr;
  };

  TextEdits edits;
  /// Fixes, and notes that hold only with the edits.
  std::vector<Line> changes;
  /// What holds either way.
  std::vector<Line> diagnostics;
  /// Package names that are new to the file.
  std::vector<std::string> introduced;
  /// Some import is of an old package, whether it moves or stays.
  bool imports_old = false;
};

/// Moves imports and symbols. `package_names` are those that other files of the package declare.
Plan plan_code(const UpgradeTable& table, const Code& code, const Names& package_names);

/// Whether the module's own code needs the table's module.
bool depends_directly(const UpgradeTable& table, const Module& module);

/// Whether the module requires an earlier minor release than the table's.
bool is_behind(const UpgradeTable& table, const Module& module);

/// How much of a go.mod follows the upgrade.
enum class PinScope : bool { Tools, Everything };

/// Raises versions. It never lowers one, and leaves one of the right minor release as it is.
Plan plan_module(const UpgradeTable& table, const Module& module, PinScope reach);

}  // namespace migrate::go
