#include "cmd/arguments/command.hpp"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>

#include "transforms/catalog/params.hpp"
#include "transforms/core/text.hpp"

namespace migrate::cli {
namespace {

void check_choice(std::string_view what, const std::string& value,
                  const std::vector<std::string>& choices) {
  if (choices.empty() || has(choices, value)) return;
  throw UsageError(unknown_name(what, value, choices) + "\nThe choices are " +
                   CLI::detail::join(choices, ", ") + ".");
}

void declare(CLI::App& parser, const Flag& flag, Arguments& arguments) {
  const std::string name(flag.name);
  const std::string names =
      (flag.letter == '\0' ? "" : std::string{'-', flag.letter, ','}) + "--" + name;
  if (!flag.takes_value()) {
    parser.add_flag_function(names, [&, name](std::int64_t count) {
      arguments.flags[name] = {count > 0 ? "true" : "false"};
    });
    return;
  }
  const auto store = [&, name](const CLI::results_t& values) {
    for (std::string value : values) {
      // kubectl users write `-o=json`.
      if (flag.letter != '\0' && value.starts_with('=')) value.erase(0, 1);
      check_choice("--" + name + " value", value, flag.choices);
      arguments.flags[name].push_back(value);
    }
    return true;
  };
  parser.add_option(names, store)->type_name("value")->take_all();
}

[[noreturn]] void reject_flag(const Command& command, std::string_view word) {
  if (word.starts_with("--dry-run")) {
    throw UsageError(
        "there is no --dry-run; the diff command shows what rewrite would change, and "
        "writes nothing");
  }
  std::vector<std::string> known;
  for (const Flag& flag : command.flags) known.push_back("--" + std::string(flag.name));
  throw UsageError(unknown_name("flag", word.substr(0, word.find('=')), known));
}

/// CLI11 would read an operand in brackets as a list, so operands are taken from its leftovers.
void take_operands(const Command& command, const std::vector<std::string>& leftovers,
                   std::vector<std::string>& operands) {
  bool flags_ended = false;
  for (const std::string& word : leftovers) {
    if (!flags_ended && word == "--") {
      flags_ended = true;
      continue;
    }
    if (!flags_ended && word.size() > 1 && word[0] == '-') reject_flag(command, word);
    if (command.operands.empty() || (!operands.empty() && !contains(command.operands, "..."))) {
      throw UsageError("unexpected argument \"" + word + '"');
    }
    check_choice(lowercase(command.operands), word, command.choices);
    operands.push_back(word);
  }
}

}  // namespace

Flags operator+(Flags first, const Flags& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

std::vector<std::string> Arguments::values(std::string_view flag) const {
  const auto found = flags.find(flag);
  return found == flags.end() ? std::vector<std::string>{} : found->second;
}

std::string Arguments::value(std::string_view flag, std::string_view fallback) const {
  const auto found = flags.find(flag);
  return found == flags.end() ? std::string(fallback) : found->second.back();
}

const Command* take_command(const Commands& commands, std::vector<std::string>& words) {
  for (const Command& command : commands) {
    const std::vector<std::string_view> name = split(command.name, ' ');
    const auto [missing, rest] =
        std::mismatch(name.begin(), name.end(), words.begin(), words.end());
    if (missing != name.end()) continue;
    words.erase(words.begin(), rest);
    return &command;
  }
  return nullptr;
}

Arguments parse_arguments(const Command& command, std::vector<std::string> words) {
  Arguments arguments;
  CLI::App parser;
  parser.allow_extras();
  for (const Flag& flag : command.flags) declare(parser, flag, arguments);
  std::reverse(words.begin(), words.end());
  try {
    parser.parse(words);
  } catch (const CLI::CallForHelp&) {
    return {.flags = {{"help", {"true"}}}};
  } catch (const CLI::ParseError& error) {
    throw UsageError(error.what());
  }
  take_operands(command, parser.remaining(), arguments.operands);
  return arguments;
}

}  // namespace migrate::cli
