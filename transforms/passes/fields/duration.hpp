#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace migrate {

/// A Go duration such as `1h30m` in whole seconds, cut off and capped as Cluster API's own
/// conversion does. Empty for anything else, negative durations included.
std::optional<std::int32_t> duration_seconds(std::string_view text);

}  // namespace migrate
