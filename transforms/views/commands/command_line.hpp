#pragma once

#include <string>
#include <vector>

namespace migrate {

class Index;

/// A known program and its editable flags, wherever they are written.
struct CommandLine {
  std::string program;
};

/// Fills `Contents::command_lines`, after kustomize and Helm have been linked.
void link_command_lines(Index& index);

}  // namespace migrate
