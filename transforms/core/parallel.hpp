#pragma once

#include <cstddef>
#include <functional>

namespace migrate {

/// Calls `work(0)` to `work(count - 1)` on all cores, and rethrows the first exception.
void parallel_for(std::size_t count, const std::function<void(std::size_t)>& work);

}  // namespace migrate
