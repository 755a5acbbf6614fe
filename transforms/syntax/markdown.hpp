#pragma once

#include <string_view>

#include "transforms/syntax/tree/node.hpp"

namespace migrate {

/// The key of code that stands within a sentence.
constexpr std::string_view kInlineCode = "inline";

/// Fills `region` with one scalar root for each fence, indented block, Org source block and code
/// span, keyed by its language in lower case.
void parse_markdown(Region& region);

}  // namespace migrate
