#pragma once

#include <string>
#include <string_view>

#include "cmd/arguments/command.hpp"
#include "cmd/output/outcome.hpp"

namespace migrate::cli {

Command diff_command();
Command rewrite_command();
Command check_command();
Command filter_command();
Command plan_command();
Command cluster_scan_command();
Command cluster_verify_command();
Command rules_command();
Command version_command();
Command completion_command();

/// The flags of every command that migrates files.
Flags migration_flags();

/// What to type next: `after_fixes` while fixes are pending, else the explanation of the first
/// manual finding, else nothing.
std::string next_command(const Outcome& outcome, std::string_view after_fixes);

/// Ends the program without freeing anything, which after a large run would take a while.
[[noreturn]] void exit_now(Exit code);

}  // namespace migrate::cli
