#pragma once

#include <functional>

namespace migrate {

/// Runs a job on another thread, and waits for it when it is destroyed.
///
/// Threads are kept for the next job. A run has dozens of parallel steps, many of a millisecond,
/// and a new thread can wait longer than that for a core of its own.
class PooledThread {
 public:
  /// The job must outlive the helper, and not throw. Throws std::system_error if no thread starts.
  explicit PooledThread(const std::function<void()>& job);
  PooledThread(const PooledThread&) = delete;
  PooledThread& operator=(const PooledThread&) = delete;
  ~PooledThread();

 private:
  struct Thread;
  struct Pool;

  Thread* thread_;
};

}  // namespace migrate
