#include "cmd/system/process.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <future>
#include <mutex>
#include <system_error>

#include "cmd/system/files.hpp"

// macOS declares it in no header.
extern "C" char** environ;  // NOLINT(readability-redundant-declaration)

namespace migrate::cli {
namespace {

constexpr std::array kInterrupts{SIGINT, SIGTERM, SIGHUP, SIGQUIT};

const char* interrupt_message = "";
int interrupt_code = 0;
std::atomic<bool> was_interrupted = false;

/// Leaves alone what the caller ignores, as `nohup` does.
void handle_interrupts(void (*handler)(int)) {
  for (const int signal : kInterrupts) {
    if (std::signal(signal, SIG_IGN) != SIG_IGN) std::signal(signal, handler);
  }
}

struct Pipe {
  Pipe() {
    std::array<int, 2> ends{};
    if (::pipe(ends.data()) != 0) throw_system_error("cannot make a pipe");
    for (const int end : ends) ::fcntl(end, F_SETFD, FD_CLOEXEC);
    reader = Descriptor(ends[0]);
    writer = Descriptor(ends[1]);
  }

  Descriptor reader;
  Descriptor writer;
};

struct Child {
  pid_t id = 0;
  Descriptor in;
  Descriptor out;
  Descriptor err;
};

/// An attached child shares this program's standard input and error.
Child spawn(std::vector<std::string> command, bool attached) {
  // Another thread's child must not inherit a pipe before it is marked close-on-exec.
  static std::mutex spawning;
  const std::lock_guard lock(spawning);
  Pipe in;
  Pipe out;
  Pipe err;
  std::vector<char*> words(command.size() + 1);
  std::transform(command.begin(), command.end(), words.begin(),
                 [](std::string& word) { return word.data(); });

  posix_spawn_file_actions_t actions;
  ::posix_spawn_file_actions_init(&actions);
  ::posix_spawn_file_actions_adddup2(&actions, out.writer.number(), STDOUT_FILENO);
  if (!attached) {
    ::posix_spawn_file_actions_adddup2(&actions, in.reader.number(), STDIN_FILENO);
    ::posix_spawn_file_actions_adddup2(&actions, err.writer.number(), STDERR_FILENO);
  }
  pid_t id = 0;
  const int error = ::posix_spawnp(&id, words[0], &actions, nullptr, words.data(), environ);
  ::posix_spawn_file_actions_destroy(&actions);
  if (error != 0) {
    throw std::system_error(error, std::generic_category(), "cannot run " + command[0]);
  }
  return {id, std::move(in.writer), std::move(out.reader), std::move(err.reader)};
}

ProcessResult run_to_end(Child child, std::string_view input) {
  ProcessResult result;
  auto feeding = std::async(std::launch::async, [&] {
    const Descriptor in = std::move(child.in);
    // A child that stops reading says why through its exit code.
    write_all(in.number(), input);
  });
  auto errors = std::async(std::launch::async, [&] { read_rest(child.err.number(), result.err); });
  read_rest(child.out.number(), result.out);
  errors.get();
  feeding.get();

  int status = 0;
  while (::waitpid(child.id, &status, 0) < 0) {
    if (errno != EINTR) throw_system_error("cannot wait for a program");
  }
  result.status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
  return result;
}

}  // namespace

std::string environment(const std::string& name) {
  const char* value = std::getenv(name.c_str());
  return value == nullptr ? "" : value;
}

ProcessResult run_process(const std::vector<std::string>& command, std::string_view input) {
  return run_to_end(spawn(command, false), input);
}

ProcessResult run_attached(const std::vector<std::string>& command) {
  return run_to_end(spawn(command, true), "");
}

void ignore_write_signals() {
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
}

void exit_on_interrupt(const char* message, int code) {
  interrupt_message = message;
  interrupt_code = code;
  handle_interrupts([](int /*signal*/) {
    write_all(STDERR_FILENO, interrupt_message);
    ::_exit(interrupt_code);
  });
}

InterruptGuard::InterruptGuard() {
  was_interrupted = false;
  handle_interrupts([](int /*signal*/) { was_interrupted = true; });
}

InterruptGuard::~InterruptGuard() { handle_interrupts(SIG_DFL); }

bool InterruptGuard::interrupted() { return was_interrupted; }

}  // namespace migrate::cli
