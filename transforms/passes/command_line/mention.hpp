#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "transforms/model/pass.hpp"

namespace migrate::flags {

using Executables = std::vector<std::string_view>;

/// A flag that is reported wherever it stands, except among the flags of a program that keeps it.
Mention mention_anywhere(const Rule& rule, std::string_view word, Executables keepers);

/// A flag that many programs have, and that counts only among the flags of one that loses it.
Mention mention_after(const Rule& rule, std::string_view word, Executables losers);

}  // namespace migrate::flags
