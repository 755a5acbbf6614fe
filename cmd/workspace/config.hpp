#pragma once

#include <string>
#include <vector>

#include "cmd/workspace/scope.hpp"
#include "transforms/config/config.hpp"

namespace migrate::cli {

/// The configuration and its rule files come from whoever opens a pull request, so each must be a
/// regular file of the work tree once links are resolved. For any other path this throws an
/// OptionError that tells nothing about what is there.
std::string read_repository_file(const Scope& scope, const std::string& path);

/// .karmada-migrate.yaml, which is empty if it is missing.
File config_file(const Scope& scope);

/// The configuration's ignores, each with the test for its paths.
std::vector<IgnoreEntry> ignores_of(const Config& config);

}  // namespace migrate::cli
