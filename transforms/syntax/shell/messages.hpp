#pragma once

#include <cstddef>
#include <string_view>
#include <unordered_set>
#include <vector>

#include "transforms/syntax/tree/node.hpp"

namespace migrate {

/// The key of a command that only prints a message for a person to read.
constexpr std::string_view kMessage = "message";

/// Tells the commands of a script that print a message from those whose output is saved: it goes to
/// a file, a pipe or a variable, by their own redirection or by that of a group, loop or function
/// around them. The parser calls it in the order of the text.
class Messages {
 public:
  /// Takes each word that may start a command.
  void add(Node& command, std::string_view word);
  /// For a subshell. `add` sees the other groups by their keywords.
  void open_group();
  void close_group();
  /// The next group is the body of this function.
  void define(std::string_view function);
  /// The output of the command or group that has just ended is saved.
  void save();

  /// Calls `read`, which parses a substitution. What its commands print is its value.
  template <typename Read>
  void read_substitution(Read read) {
    const std::size_t around = last_;
    const std::size_t first = commands_.size();
    read();
    last_ = first;
    save();
    last_ = around;
  }

  /// Gives the commands that print a message the key `kMessage`.
  void mark() const;

 private:
  struct Command {
    Node* node;
    std::string_view name;
    /// The function that it stands in, or "".
    std::string_view function;
  };

  /// Those whose output is not known to be saved.
  std::vector<Command> commands_;
  /// Positions in `commands_`: where each open group starts, and the last command or group.
  std::vector<std::size_t> groups_;
  std::size_t last_ = 0;
  std::string_view function_;
  std::size_t groups_around_function_ = 0;
  /// The names of the commands, and so of the functions, whose output is saved somewhere.
  std::unordered_set<std::string_view> saved_;
};

}  // namespace migrate
