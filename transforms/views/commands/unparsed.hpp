#pragma once

#include <set>
#include <string_view>
#include <vector>

#include "transforms/core/word_set.hpp"
#include "transforms/views/commands/command_line.hpp"

namespace migrate {

/// Finds the commands in text that no parser reads as a script: in the strings of Python, Go or
/// Groovy, in a variable, or in a template that does not parse. They can be judged, but not edited.
class UnparsedCommands {
 public:
  /// A command counts if it has a flag, or starts with one of the `subcommands`.
  UnparsedCommands(const Programs& programs, std::set<std::string_view> subcommands);

  /// Those that are neither prose nor among the `parsed` lines of the file.
  std::vector<CommandLine> find(const IndexedFile& file, std::span<const CommandLine> parsed) const;

 private:
  const Programs* programs_;
  WordSet executables_;
  std::set<std::string_view> subcommands_;
};

/// Whether a line, in any language, only continues a list of flags.
bool continues_flags(std::string_view line);

}  // namespace migrate
