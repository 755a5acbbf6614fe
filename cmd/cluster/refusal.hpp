#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "transforms/syntax/tree/node.hpp"

namespace migrate::cli {

/// The deepest entry, in any of `objects`, on the first field path that the complaint names.
/// Without one, the first object's `kind`, or that object.
const Node& blamed_field(const std::vector<const Node*>& objects, std::string_view complaint);

/// The server's complaint about `object`, short and without the values that it quotes.
std::string safe_complaint(const Node& object, std::string_view complaint);

}  // namespace migrate::cli
