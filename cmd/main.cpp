#include <fmt/format.h>

#include <exception>
#include <new>
#include <string>
#include <vector>

#include "cmd/arguments/candidates.hpp"
#include "cmd/arguments/help.hpp"
#include "cmd/commands/commands.hpp"
#include "cmd/system/process.hpp"
#include "cmd/system/streams.hpp"
#include "cmd/terminal/text.hpp"
#include "transforms/catalog/params.hpp"
#include "transforms/core/path.hpp"
#include "transforms/core/text.hpp"

namespace migrate::cli {
namespace {

Commands command_table() {
  // clang-format off
  return {
      diff_command(),
      rewrite_command(),
      check_command(),
      filter_command(),
      plan_command(),
      cluster_scan_command(),
      cluster_verify_command(),
      rules_command(),
      version_command(),
      completion_command(),
  };
  // clang-format on
}

Exit show(const std::string& text) {
  print(Stream::Out, text);
  return Exit::Clean;
}

Exit fail(std::string_view message) {
  print(Stream::Err, fmt::format("error: {}\n", printable_lines(message)));
  return Exit::Error;
}

Exit fail_usage(std::string_view message, std::string_view command) {
  return fail(fmt::format("{}\nSee '{}{}{} --help' for usage.", message, kProgram,
                          command.empty() ? "" : " ", command));
}

/// Deals with words that start with no command's whole name.
Exit run_without_command(const Commands& commands, const std::vector<std::string>& words) {
  if (words.empty() || one_of(words[0], {"-h", "--help"})) return show(program_help(commands));
  if (words[0].starts_with('-')) return fail_usage("the command must come before any flag", "");
  Commands group;
  std::vector<std::string> names;
  for (const Command& command : commands) {
    if (command.name.starts_with(words[0] + ' ')) group.push_back(command);
    names.emplace_back(command.name);
    names.emplace_back(split(command.name, ' ').front());
  }
  if (group.empty()) return fail_usage(unknown_name("command", words[0], names), "");
  if (words.size() == 1 || one_of(words[1], {"-h", "--help"})) return show(program_help(group));
  return fail_usage(unknown_name("command", words[0] + ' ' + words[1], names), "");
}

Exit run_program(std::string_view program, std::vector<std::string> words) {
  const Commands commands = command_table();
  const auto take_first = [&](std::string_view word) {
    if (words.empty() || words[0] != word) return false;
    words.erase(words.begin());
    return true;
  };
  if (base_name(program).starts_with("kubectl_complete-") || take_first("__complete")) {
    return show(completion_candidates(commands, words));
  }
  if (take_first("help")) words.emplace_back("--help");
  if (take_first("--version")) words = {"version"};

  const Command* command = take_command(commands, words);
  if (command == nullptr) return run_without_command(commands, words);
  try {
    const Arguments arguments = parse_arguments(*command, words);
    return arguments.has("help") ? show(command_help(*command)) : command->run(arguments);
  } catch (const UsageError& error) {
    return fail_usage(error.what(), command->name);
  }
}

Exit run_and_catch(std::string_view program, std::vector<std::string> words) {
  try {
    return run_program(program, std::move(words));
  } catch (const std::bad_alloc&) {
    return fail("out of memory");
  } catch (const std::exception& error) {
    return fail(error.what());
  }
}

}  // namespace
}  // namespace migrate::cli

int main(int argc, char** argv) {
  migrate::cli::ignore_write_signals();
  migrate::cli::exit_now(migrate::cli::run_and_catch(argv[0], {argv + 1, argv + argc}));
}
