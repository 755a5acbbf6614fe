#pragma once

#include <functional>

namespace migrate {

/// Runs a job on another thread, and waits for it when it is destroyed.
///
/// Threads are kept for the next job. A run has dozens of parallel steps, many of a millisecond,
/// and a new thread can wait longer than that for a core of its own.
class Helper {
 public:
  /// The job must outlive the helper, and not throw. Throws std::system_error if no thread starts.
  explicit Helper(const std::function<void()>& job);
  Helper(const Helper&) = delete;
  Helper& operator=(const Helper&) = delete;
  ~Helper();

 private:
  struct Thread;
  struct Pool;

  Thread* thread_;
};

}  // namespace migrate
