#pragma once

#include <cstddef>
#include <functional>
#include <string>

namespace migrate {

/// Calls `work(0)` to `work(count - 1)` on all cores, and rethrows the first exception.
void parallel_for(std::size_t count, const std::function<void(std::size_t)>& work);

/// The same, and hands each result to `take` in order, one at a time. A thread waits for its
/// turn, so only a few results exist at once.
void parallel_in_order(std::size_t count, const std::function<std::string(std::size_t)>& make,
                       const std::function<void(const std::string&)>& take);

}  // namespace migrate
