#include "cmd/commands/commands.hpp"

#include <fmt/format.h>

#include <cstdlib>

#include "cmd/output/screen.hpp"
#include "cmd/proof/prove.hpp"
#include "cmd/terminal/text.hpp"

namespace migrate::cli {

Flags migration_flags() {
  return selection_flags() + proof_flags() +
         Flags{exclude_flag(), fail_on_flag(), secrets_flag(), color_flag()};
}

std::string next_command(const Outcome& outcome, std::string_view after_fixes) {
  if (outcome.pending() > 0 || outcome.unfinished) return outcome.setup->command_line(after_fixes);
  for (const Finding& finding : outcome.findings) {
    if (finding.level != Level::Manual) continue;
    std::string line = fmt::format("{} rules {}", kProgram, shell_quoted(finding.rule->id));
    for (const std::string& file : outcome.setup->arguments().values("rules")) {
      line += " --rules " + shell_quoted(file);
    }
    return line;
  }
  return "";
}

void exit_now(Exit code) { std::_Exit(static_cast<int>(code)); }

}  // namespace migrate::cli
