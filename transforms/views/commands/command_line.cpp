#include "transforms/views/commands/command_line.hpp"

namespace migrate {

void link_command_lines(Index& /*index*/) {}

}  // namespace migrate
