#pragma once

#include <functional>

#include "transforms/syntax/tree/node.hpp"

namespace migrate {

/// What the rest of a chart tells about the lines that an action writes.
struct KnownOutput {
  /// Map, List, or Missing when that is not known.
  Kind kind = Kind::Missing;
  /// The body of the named template that it includes.
  const Node* definition = nullptr;
};

/// Asked with an action, and the key of the entry that stands before it.
using OutputOracle = std::function<KnownOutput(const Action&, std::string_view key)>;

/// Gives each action that writes lines its `holder`, and sets `template_filled` and
/// `maybe_template_filled` on the nodes that it writes into. A second call replaces the marks of
/// the first, and no other thread may read the region meanwhile.
void mark_template_filled(Region& region, const OutputOracle& oracle = {});

}  // namespace migrate
