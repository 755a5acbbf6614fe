#pragma once

#include <string>
#include <vector>

#include "transforms/passes/readers/readers.hpp"

namespace migrate::readers {

/// A path that a reader names, from `spec` or `status` on.
struct NamedPath {
  /// Every index or filter is `[0]`.
  std::vector<std::string> keys;
  Span span;
};

/// The paths in JSONPath, jq, CEL, Rego, Lua and templates, JSON pointers, lists of keys, and the
/// nested keys of a patch or a pattern.
std::vector<NamedPath> paths_in(const Reader& reader, const Source& source, const Index& index);

}  // namespace migrate::readers
