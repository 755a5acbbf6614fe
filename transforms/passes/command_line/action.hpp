#pragma once

#include <functional>
#include <vector>

#include "transforms/catalog/params.hpp"
#include "transforms/passes/command_line/context.hpp"

namespace migrate::flags {

/// What a rule does to a command line that meets its conditions.
using FlagAction = std::function<void(FlagRuleContext&)>;

/// The actions that one case of a rule names. This and the functions below throw CatalogError.
std::vector<FlagAction> read_actions(const Params& params);

/// `merge`: a host flag and a port flag become address flags.
FlagAction read_merge(const Node& node);
/// `level`: the log level.
FlagAction read_log_level(const Node& node);
/// `items`: edits to a flag whose value is a list.
FlagAction read_items(const Node& node);

}  // namespace migrate::flags
