#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "transforms/edit/edit.hpp"

/// New text for a scalar that a Go template computes. Each is empty for a form that it cannot
/// convert.
namespace migrate {

/// An entry's value as it is written, with its quotes and the control actions around it.
std::string_view written_value(const Node& entry);

/// The seconds in a duration. Adds to `edits` the named template that works them out.
std::optional<std::string> computed_seconds(const Node& field, Edits& edits);
/// The group in a `group/version`.
std::optional<std::string> computed_group(const Node& field);

/// What follows `if` so that an entry is left out when its value renders as nothing. Empty when it
/// always renders as something.
std::optional<std::string> condition_for_value(const Node& entry);

}  // namespace migrate
