#include "transforms/core/parallel.hpp"

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <exception>
#include <list>
#include <mutex>
#include <system_error>
#include <thread>

#include "transforms/core/pooled_thread.hpp"

namespace migrate {

std::size_t cores() {
  static const std::size_t count = std::thread::hardware_concurrency();
  return count;
}

void parallel_for(std::size_t count, const std::function<void(std::size_t)>& work,
                  std::size_t threads) {
  std::atomic<std::size_t> next = 0;
  std::exception_ptr failure;
  std::once_flag failed;
  const std::function<void()> drain = [&] {
    try {
      for (std::size_t i = next++; i < count; i = next++) work(i);
    } catch (...) {
      std::call_once(failed, [&] { failure = std::current_exception(); });
      next = count;
    }
  };
  std::list<PooledThread> helpers;
  try {
    for (std::size_t i = 1; i < std::min(threads, count); ++i) helpers.emplace_back(drain);
  } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch)
    // Under a limit on threads, those that did start do all the work.
  }
  drain();
  helpers.clear();
  if (failure) std::rethrow_exception(failure);
}

void parallel_in_runs(std::size_t count, std::size_t run,
                      const std::function<void(std::size_t)>& work, std::size_t threads) {
  const auto take_run = [&](std::size_t number) {
    for (std::size_t i = number * run; i < std::min((number + 1) * run, count); ++i) work(i);
  };
  parallel_for((count + run - 1) / run, take_run, threads);
}

void parallel_in_order(std::size_t count, const std::function<std::string(std::size_t)>& make,
                       const std::function<void(const std::string&)>& take) {
  std::mutex mutex;
  std::condition_variable turn_passed;
  // Past `count` once anything has failed.
  std::size_t turn = 0;
  parallel_for(count, [&](std::size_t i) {
    try {
      const std::string result = make(i);
      std::unique_lock lock(mutex);
      turn_passed.wait(lock, [&] { return turn >= i; });
      if (turn == i) take(result);
      ++turn;
    } catch (...) {
      const std::scoped_lock lock(mutex);
      turn = count;
      turn_passed.notify_all();
      throw;
    }
    turn_passed.notify_all();
  });
}

}  // namespace migrate
