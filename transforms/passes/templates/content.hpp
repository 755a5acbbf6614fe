#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "transforms/syntax/tree/template_blocks.hpp"

namespace migrate {

/// When an entry of a chart's template renders with something in it.
struct Content {
  enum class Otherwise : std::uint8_t {
    Absent,  ///< The key is not written.
    Null,    ///< The key is written without a value, which the API server drops.
    Empty,   ///< `""`, `[]` or `{}`, or a map of nulls.
  };

  static Content sure() { return {.is_sure = true}; }

  bool is_sure = false;
  /// No expression in the entry's scope tells.
  bool is_unknown = false;
  /// Operands. There is content when any of them is true.
  std::vector<std::string> terms;
  Otherwise otherwise = Otherwise::Absent;

  /// Takes in a sibling's content.
  void add(const Content& other);
  /// What follows `if`.
  std::string condition() const;
};

/// An entry or an output, and the branch that it stands in.
struct ContentPart {
  Branch branch;
  Content content;
};

/// The content of a collection whose key stands in the branch `base`, which encloses all `parts`.
/// `otherwise` is left to the caller.
Content content_of_parts(const Region& region, Branch base, const std::vector<ContentPart>& parts);
/// For an action that writes lines, other than those of a named template that can be followed.
Content content_of_output(const Region& region, const Action& action);
/// A scalar counts as possibly empty only where the chart's own values show that it can be.
Content content_of_scalar(const Node& scalar, bool is_zero_empty);

}  // namespace migrate
