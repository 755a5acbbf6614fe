#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace migrate::cli {

constexpr std::string_view kProgram = "kubectl karmada-migrate";

enum class Exit : std::uint8_t { Clean = 0, FixesPending = 1, Error = 2, ManualLeft = 3 };

/// A command line that makes no sense.
struct UsageError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// What shell completion offers for a value.
enum class Completes : std::uint8_t { Nothing, Paths, RuleIds, Releases };

struct Flag {
  /// Without dashes.
  std::string_view name;
  char letter = '\0';
  /// What the help calls its value. A flag with neither this nor `choices` is a switch.
  std::string_view value;
  /// All the values it takes, the default first.
  std::vector<std::string> choices;
  Completes completes = Completes::Nothing;
  std::string_view help;

  bool takes_value() const { return !value.empty() || !choices.empty(); }
};
using Flags = std::vector<Flag>;

Flags operator+(Flags first, const Flags& second);

/// A parsed command line.
struct Arguments {
  std::vector<std::string> operands;
  /// The values of each flag that was given, in order. A switch has "true" or "false".
  std::map<std::string, std::vector<std::string>, std::less<>> flags;

  bool has(std::string_view flag) const { return flags.contains(flag); }
  std::vector<std::string> values(std::string_view flag) const;
  /// The last value given.
  std::string value(std::string_view flag, std::string_view fallback = "") const;
  bool is_on(std::string_view flag) const { return value(flag) == "true"; }
};

/// Parsing, help and completion all derive from this description.
struct Command {
  /// One or two words.
  std::string_view name;
  /// As the usage line shows them, such as `[PATH...]`. Empty when it takes none.
  std::string_view operands;
  Completes completes = Completes::Nothing;
  /// All the values that its operand takes, when they are few.
  std::vector<std::string> choices;
  std::string_view summary;
  std::string_view description;
  /// Pairs of a comment and the words after the program's name.
  std::vector<std::pair<std::string_view, std::string_view>> examples;
  Flags flags;
  Exit (*run)(const Arguments&) = nullptr;
};
using Commands = std::vector<Command>;

/// The command that `words` start with, whose name is then taken off them.
const Command* take_command(const Commands& commands, std::vector<std::string>& words);

/// Reads the words after the command's name. `help` is set for `-h`. Throws UsageError.
Arguments parse_arguments(const Command& command, std::vector<std::string> words);

}  // namespace migrate::cli
