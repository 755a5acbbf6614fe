#include "transforms/core/pooled_thread.hpp"

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>
#include <vector>

namespace migrate {

struct PooledThread::Thread {
  Thread() { std::thread(&Thread::serve, this).detach(); }

  [[noreturn]] void serve() {
    for (std::unique_lock lock(mutex);;) {
      changed.wait(lock, [&] { return job != nullptr; });
      lock.unlock();
      (*job)();
      lock.lock();
      job = nullptr;
      changed.notify_one();
    }
  }

  std::mutex mutex;
  std::condition_variable changed;
  const std::function<void()>* job = nullptr;
};

struct PooledThread::Pool {
  /// Never destroyed, because its threads wait until the process ends.
  static Pool& get() {
    static Pool& pool = *new Pool;
    return pool;
  }

  Thread* take() {
    const std::scoped_lock lock(mutex);
    if (idle.empty()) return &threads.emplace_back();
    Thread* thread = idle.back();
    idle.pop_back();
    return thread;
  }

  void give_back(Thread* thread) {
    const std::scoped_lock lock(mutex);
    idle.push_back(thread);
  }

  std::mutex mutex;
  std::deque<Thread> threads;
  std::vector<Thread*> idle;
};

PooledThread::PooledThread(const std::function<void()>& job) : thread_(Pool::get().take()) {
  std::unique_lock lock(thread_->mutex);
  thread_->job = &job;
  lock.unlock();
  thread_->changed.notify_one();
}

PooledThread::~PooledThread() {
  std::unique_lock lock(thread_->mutex);
  thread_->changed.wait(lock, [&] { return thread_->job == nullptr; });
  lock.unlock();
  Pool::get().give_back(thread_);
}

}  // namespace migrate
