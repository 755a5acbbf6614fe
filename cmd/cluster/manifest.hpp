#pragma once

#include <string>
#include <string_view>

#include "cmd/output/json.hpp"
#include "transforms/core/repository.hpp"

namespace migrate::cli {

/// Block YAML, with text of several lines kept as lines so that a diff of it can be read.
std::string yaml_text(const Json& value);

/// YAML as a file for the rules to read, which no folder name in `name` gets skipped.
File live_file(const std::string& name, std::string yaml);
/// The name that `live_file` was given.
std::string live_name(std::string_view path);

}  // namespace migrate::cli
