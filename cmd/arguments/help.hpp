#pragma once

#include <string>

#include "cmd/arguments/command.hpp"

namespace migrate::cli {

/// Laid out as kubectl's help is.
std::string program_help(const Commands& commands);
std::string command_help(const Command& command);

}  // namespace migrate::cli
