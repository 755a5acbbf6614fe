#pragma once

#include <string_view>

#include "transforms/syntax/tree/scalar_map.hpp"

namespace migrate {

/// Decodes a plain, quoted or block scalar of YAML, or a string of JSON or HCL. Unlike libyaml, it
/// keeps the position of every byte, and reads the text as written rather than masked.
void decode_yaml_scalar(const Node& scalar, ScalarMap& map);

/// Whether YAML reads this text, unquoted, as one scalar with the same characters.
bool is_plain_safe(std::string_view text, bool in_flow);

/// Whether YAML 1.1 reads this text, unquoted, as a number, a boolean or null.
bool reads_as_non_string(std::string_view text);

}  // namespace migrate
