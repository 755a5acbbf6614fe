#pragma once

#include <string_view>
#include <vector>

#include "transforms/core/span.hpp"

namespace migrate::diff {

/// Where a text holds Secret data, `secretGenerator` literals, private keys, the password of a URL,
/// or the value of something named like a password or token. With `with_environment`, the values
/// under `env` count too.
///
/// It goes by names and indentation, not by a parse, so it works in every language and in broken
/// files. In doubt it calls a value secret. The spans are in order and do not overlap.
std::vector<Span> find_secret_places(std::string_view text, bool with_environment);

}  // namespace migrate::diff
