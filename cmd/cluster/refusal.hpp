#pragma once

#include <string>
#include <string_view>

#include "transforms/syntax/tree/node.hpp"

namespace migrate::cli {

/// The deepest entry of `object` on the first field path that the complaint names, or its `kind`.
const Node& blamed_field(const Node& object, std::string_view complaint);

/// The server's complaint about `object`, short and without the values that it quotes.
std::string safe_complaint(const Node& object, std::string_view complaint);

}  // namespace migrate::cli
