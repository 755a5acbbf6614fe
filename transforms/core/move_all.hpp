#pragma once

#include <algorithm>
#include <iterator>

namespace migrate {

/// Moves every item of `from` to the end of the vector `to`.
template <typename From, typename To>
void move_all(From& from, To& to) {
  // A run holds a great many short lists, so these grow by a quarter instead of doubling.
  if (const auto size = to.size() + from.size(); size > to.capacity()) {
    to.reserve(std::max(size, to.size() + (to.size() / 4)));
  }
  std::move(from.begin(), from.end(), std::back_inserter(to));
}

}  // namespace migrate
