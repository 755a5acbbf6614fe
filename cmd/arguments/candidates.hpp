#pragma once

#include <string>
#include <vector>

#include "cmd/arguments/command.hpp"

namespace migrate::cli {

/// What may complete the last of `words`, in kubectl's protocol: a candidate a line, with a tab
/// before its description, and then `:0`, or `:4` when file names make no sense.
std::string completion_candidates(const Commands& commands, std::vector<std::string> words);

}  // namespace migrate::cli
