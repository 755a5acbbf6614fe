#pragma once

#include <cstddef>
#include <vector>

#include "cmd/output/outcome.hpp"
#include "cmd/output/screen.hpp"

namespace migrate::cli {

/// Shows each change and reads an answer from standard input. Returns the accepted changes in
/// rising order. Throws when the input ends first.
std::vector<std::size_t> review(const Outcome& outcome, const Screen& screen);

}  // namespace migrate::cli
