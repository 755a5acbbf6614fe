#pragma once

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

/// While it lives, Ctrl-C and its kin are only noted. It also ends `exit_on_interrupt`.
class InterruptGuard {
 public:
  InterruptGuard();
  InterruptGuard(const InterruptGuard&) = delete;
  InterruptGuard& operator=(const InterruptGuard&) = delete;
  ~InterruptGuard();

  static bool interrupted();
};

}  // namespace migrate::cli
