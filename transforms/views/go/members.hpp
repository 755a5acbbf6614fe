#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "transforms/views/go/code.hpp"

namespace migrate::go {

/// A field that is selected, as in `holder.Name`, or set, as in `Holder{Name: ...}`.
struct Member {
  std::size_t token = 0;
  std::string_view holder;
  /// The package that the value comes from.
  const Import* origin = nullptr;
};

/// The members whose origin shows in the file. There is no type checker behind this: a variable
/// comes from the package that its declared type or its first value names, and so do its fields.
std::vector<Member> find_members(const Code& code);

}  // namespace migrate::go
