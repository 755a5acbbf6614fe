#pragma once

#include <string_view>

#include "transforms/views/commands/command_line.hpp"

namespace migrate {

/// What a container, or a command that runs one, starts.
struct ResolvedProgram {
  /// Null when nothing tells.
  ProgramRef program;
  /// The words after the executable.
  Words arguments;
  /// The words name the program itself.
  bool by_executable = false;
  /// The words name something else, which may or may not hand its arguments on.
  bool is_wrapped = false;
};

/// Goes by the executable or, after `kubectl`, by the name of a plugin.
ResolvedProgram resolve_invocation(const Programs& programs, const Invocation& invocation);

/// If a template has an `else` within the container: the programs that its `command` or, without
/// one, its `image` names in any branch.
std::vector<ProgramRef> programs_in_branches(const Programs& programs, const Node& container);

/// Goes by the executable at the head of `words`, then by the image.
ResolvedProgram resolve_program(const Programs& programs, const Words& words,
                                std::string_view image);

/// Goes by the executable, the image and, where neither is written out, the name. A stock program
/// counts only if the container or its `workload` shows the product.
ResolvedProgram resolve_container(const Programs& programs, const Node& container,
                                  const Node& workload);

/// Whether a flag gives the product's `word` as a whole value or as a folder.
bool flags_show(const Words& words, std::string_view word);

/// Whether the program only prints its help or its version.
bool only_informs(const CommandLine& line);

/// The items of a list, or none for anything else.
Words words_of(const Node& list);

/// A line of words, to which flags can be added behind `last` if that is given.
CommandLine line_of_words(ProgramRef program, Words words, const Node* last);

}  // namespace migrate
