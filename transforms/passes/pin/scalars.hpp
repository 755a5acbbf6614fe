#pragma once

#include <cstddef>
#include <map>
#include <string_view>

#include "transforms/syntax/tree/source.hpp"

namespace migrate {

/// The scalar that spells some bytes of a file, which is where they can be edited.
struct ScalarPart {
  const Node* scalar = nullptr;
  /// Part of the scalar's value.
  Span part;
  /// How many ways lead to the scalar: one, and one more for each alias of it or of a parent.
  std::size_t routes = 1;
};

/// Each place where `word` stands in the value of a scalar, by its offset in the file.
std::map<std::size_t, ScalarPart> find_in_scalars(const Source& source, std::string_view word);

}  // namespace migrate
