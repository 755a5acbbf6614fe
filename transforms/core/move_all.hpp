#pragma once

#include <algorithm>
#include <iterator>

namespace migrate {

/// Moves every item of `from` to the end of `to`.
template <typename From, typename To>
void move_all(From& from, To& to) {
  std::move(from.begin(), from.end(), std::back_inserter(to));
}

}  // namespace migrate
