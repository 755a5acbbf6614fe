#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "cmd/output/screen.hpp"
#include "transforms/catalog/options.hpp"
#include "transforms/model/results.hpp"

namespace migrate::cli {

/// Hunks for a person to read: printable, coloured, and with the changed words marked.
std::string painted_hunks(const Screen& screen, std::string_view hunks);

/// Prints the unified diff. A pipe gets the exact bytes that `git apply` needs, unless a secret had
/// to be masked. Returns true in that case.
bool print_patch(const Screen& screen, const std::vector<Rewrite>& rewrites, Masking masking);

}  // namespace migrate::cli
