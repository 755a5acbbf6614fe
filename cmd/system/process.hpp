#pragma once

#include <chrono>
#include <cstddef>
#include <stdexcept>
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

/// The absolute path of a program, or "". Relative entries of `PATH` are not searched.
std::string find_program(const std::string& name);

/// Where and for how long `run_limited` runs a program.
struct ProcessLimits {
  std::string folder;
  /// `NAME=value`, replacing this program's own variables.
  std::vector<std::string> variables;
  std::chrono::seconds time{};
  std::size_t output_bytes = 0;
};

/// A program that was killed. The text says why, and follows the program's name in a sentence.
struct ProcessKilled : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Like `run_process`, with no input. When a limit is passed or an interrupt has been noted, it
/// kills the program and all that the program started, and throws ProcessKilled.
ProcessResult run_limited(const std::vector<std::string>& command, const ProcessLimits& limits);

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

/// While it lives, Ctrl-C and its kin are only noted, so that destructors can clean up. At its end
/// a noted one takes its usual effect.
class DeferredInterrupts {
 public:
  DeferredInterrupts();
  DeferredInterrupts(const DeferredInterrupts&) = delete;
  DeferredInterrupts& operator=(const DeferredInterrupts&) = delete;
  ~DeferredInterrupts();

 private:
  void (*usual_handler_)(int);
};

}  // namespace migrate::cli
