#pragma once

#include <csignal>
#include <string>
#include <string_view>
#include <vector>

namespace migrate::cli {

/// The variable's value, or "" when it is not set.
std::string environment(const std::string& name);

struct ProcessResult {
  /// The exit code, or 128 plus the signal that ended it.
  int status = 0;
  std::string out;
  std::string err;
};

/// Runs a program from `PATH` with these arguments, through no shell, and waits for it.
/// Throws std::system_error when it cannot be started.
ProcessResult run_process(const std::vector<std::string>& command, std::string_view input = {});
/// The same for a program that may have to talk to the user: only its standard output is captured.
ProcessResult run_attached(const std::vector<std::string>& command);

/// Turns a closed pipe and a file size limit into failed writes instead of sudden death.
void ignore_write_signals();
/// From now on Ctrl-C and its kin print the message and end the program with this code.
void exit_on_interrupt(const char* message, int code);

/// Holds back Ctrl-C and its kin, for threads started later too. Those that arrive are dropped at
/// the end, and so is the effect of `exit_on_interrupt`.
class InterruptGuard {
 public:
  InterruptGuard();
  InterruptGuard(const InterruptGuard&) = delete;
  InterruptGuard& operator=(const InterruptGuard&) = delete;
  ~InterruptGuard();

  /// Whether one is being held back.
  static bool interrupted();

 private:
  sigset_t previous_{};
};

}  // namespace migrate::cli
