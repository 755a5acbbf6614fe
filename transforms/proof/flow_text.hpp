#pragma once

#include <string>
#include <string_view>

#include "transforms/syntax/tree/node.hpp"

namespace migrate::proof {

std::string double_quoted(std::string_view text);

/// Flow YAML without aliases. A plain scalar stays plain, so that its reader gives it the same
/// type. An exported object's history (`managedFields`, `resourceVersion`, `uid`) is left out.
std::string flow_text(const Node& node);

/// A map as a whole YAML document. Anything else gives an empty map.
std::string flow_document(const Node& map);

}  // namespace migrate::proof
