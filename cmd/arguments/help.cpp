#include "cmd/arguments/help.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "cmd/terminal/text.hpp"

namespace migrate::cli {
namespace {

std::string flag_help(const Flag& flag) {
  std::string names = flag.letter == '\0' ? "" : fmt::format("-{}, ", flag.letter);
  names += fmt::format("--{}", flag.name);
  std::string help(flag.help);
  if (!flag.choices.empty()) {
    names += "=" + flag.choices.front();
    help += fmt::format(" One of: {}.", fmt::join(flag.choices, ", "));
  } else if (flag.takes_value()) {
    names += fmt::format("={}", flag.value);
  }
  return fmt::format("    {}:\n{}\n", names, wrap(help, "        "));
}

}  // namespace

std::string program_help(const Commands& commands) {
  std::string list;
  for (const Command& command : commands) {
    list += fmt::format("  {:<16}{}\n", command.name, command.summary);
  }
  return fmt::format(R"(Migrate a repository for a Karmada or Cluster API upgrade.

Commands:
{1}
Examples:
  # See what would change, then apply it
  {0} diff
  {0} rewrite

Exit codes:
  0  Nothing is left to do
  1  Fixes are pending, or were declined
  2  Error; nothing was changed
  3  No fix is pending, but some findings need a person

Usage:
  {0} COMMAND [options]

Use "{0} COMMAND --help" for more information about a given command.
)",
                     kProgram, list);
}

std::string command_help(const Command& command) {
  std::string help = wrap(fmt::format("{}.", command.summary), "") + '\n';
  if (!command.description.empty()) help += wrap(command.description, " ") + '\n';
  if (!command.examples.empty()) help += "Examples:\n";
  for (const auto& [comment, words] : command.examples) {
    help += fmt::format("  # {}\n  {} {}\n\n", comment, kProgram, words);
  }
  if (!command.flags.empty()) help += "Options:\n";
  for (const Flag& flag : command.flags) help += flag_help(flag);
  return help + fmt::format("Usage:\n  {} {}{}{}{}\n", kProgram, command.name,
                            command.operands.empty() ? "" : " ", command.operands,
                            command.flags.empty() ? "" : " [options]");
}

}  // namespace migrate::cli
