#pragma once

#include <cstddef>
#include <functional>
#include <string>

namespace migrate {

/// How many threads can work at once.
std::size_t cores();

/// Calls `work(i)` for every `i` below `count`, and returns when all are done. The first exception
/// stops the rest and is thrown again here.
void parallel_for(std::size_t count, const std::function<void(std::size_t)>& work,
                  std::size_t threads = cores());

/// The same for work that is small, or best done by neighbours: a thread takes `run` at a time.
void parallel_in_runs(std::size_t count, std::size_t run,
                      const std::function<void(std::size_t)>& work, std::size_t threads = cores());

/// Hands each `make(i)` to `take`, in order and one at a time. A thread waits for its turn, so only
/// a few results exist at once.
void parallel_in_order(std::size_t count, const std::function<std::string(std::size_t)>& make,
                       const std::function<void(const std::string&)>& take);

}  // namespace migrate
