#pragma once

#include <functional>
#include <vector>

#include "transforms/catalog/params.hpp"
#include "transforms/passes/command_line/context.hpp"

namespace migrate::flags {

/// What a rule does to a command line that meets its conditions.
using Remedy = std::function<void(Site&)>;

/// The remedies that one case of a rule names. This and the functions below throw CatalogError.
std::vector<Remedy> read_remedies(const Params& params);

/// `merge`: a host flag and a port flag become address flags.
Remedy read_merge(const Node& node);
/// `level`: the log level.
Remedy read_level(const Node& node);
/// `items`: edits to a flag whose value is a list.
Remedy read_items(const Node& node);

}  // namespace migrate::flags
