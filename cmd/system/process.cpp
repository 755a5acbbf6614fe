#include "cmd/system/process.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <functional>
#include <future>
#include <mutex>
#include <system_error>
#include <utility>

#include "cmd/system/files.hpp"
#include "transforms/core/text.hpp"

// macOS declares it in no header.
extern "C" char** environ;  // NOLINT(readability-redundant-declaration)

namespace migrate::cli {
namespace {

constexpr std::array kInterrupts{SIGINT, SIGTERM, SIGHUP, SIGQUIT};

const char* interrupt_message = "";
int interrupt_code = 0;
std::atomic<int> noted_interrupt = 0;

using Handler = void (*)(int);

/// Returns the former handler. Leaves alone what the caller ignores, as `nohup` does.
Handler handle_interrupts(Handler handler) {
  static Handler current = SIG_DFL;
  for (const int signal : kInterrupts) {
    if (std::signal(signal, SIG_IGN) != SIG_IGN) std::signal(signal, handler);
  }
  return std::exchange(current, handler);
}

Handler note_interrupts() {
  noted_interrupt = 0;
  return handle_interrupts([](int signal) { noted_interrupt = signal; });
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

/// As `exec` takes them: with a null at the end.
std::vector<char*> pointers_to(std::vector<std::string>& texts) {
  std::vector<char*> pointers(texts.size() + 1);
  std::ranges::transform(texts, pointers.begin(), [](std::string& text) { return text.data(); });
  return pointers;
}

std::vector<std::string> environment_with(const std::vector<std::string>& replacements) {
  std::vector<std::string> variables = replacements;
  for (char** own = environ; *own != nullptr; ++own) {
    const std::string_view variable = *own;
    const auto replaces = [&](const std::string& other) {
      return variable.starts_with(other.substr(0, other.find('=') + 1));
    };
    if (std::ranges::none_of(replacements, replaces)) variables.emplace_back(variable);
  }
  return variables;
}

/// An attached child shares this program's standard input and error. One with limits leads a
/// process group of its own, so that it can be killed with its children.
Child spawn(std::vector<std::string> command, bool attached,
            const ProcessLimits* limits = nullptr) {
  // Another thread's child must not inherit a pipe before it is marked close-on-exec.
  static std::mutex spawning;
  const std::lock_guard lock(spawning);
  Pipe in;
  Pipe out;
  Pipe err;
  posix_spawnattr_t attributes;
  ::posix_spawnattr_init(&attributes);
  posix_spawn_file_actions_t actions;
  ::posix_spawn_file_actions_init(&actions);
  ::posix_spawn_file_actions_adddup2(&actions, out.writer.number(), STDOUT_FILENO);
  if (!attached) {
    ::posix_spawn_file_actions_adddup2(&actions, in.reader.number(), STDIN_FILENO);
    ::posix_spawn_file_actions_adddup2(&actions, err.writer.number(), STDERR_FILENO);
  }
  std::vector<std::string> variables;
  if (limits != nullptr) {
    variables = limits->variables;
    ::posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    ::posix_spawn_file_actions_addchdir_np(&actions, limits->folder.c_str());
  }
  variables = environment_with(variables);
  pid_t id = 0;
  const int error = ::posix_spawnp(&id, command[0].c_str(), &actions, &attributes,
                                   pointers_to(command).data(), pointers_to(variables).data());
  ::posix_spawn_file_actions_destroy(&actions);
  ::posix_spawnattr_destroy(&attributes);
  if (error != 0) {
    throw std::system_error(error, std::generic_category(), "cannot run " + command[0]);
  }
  return {id, std::move(in.writer), std::move(out.reader), std::move(err.reader)};
}

int wait_for(const Child& child) {
  int status = 0;
  while (::waitpid(child.id, &status, 0) < 0) {
    if (errno != EINTR) throw_system_error("cannot wait for a program");
  }
  return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

/// Reads the child's output and errors to their end. `check` runs in between, and may throw.
ProcessResult read_output(const Child& child, const std::function<void(std::size_t)>& check) {
  constexpr int kMillisecondsBetweenChecks = 50;
  ProcessResult result;
  std::vector<char> buffer(std::size_t{1} << 16U);
  const auto read_into = [&](std::string& text, pollfd& pipe) {
    if (std::exchange(pipe.revents, 0) == 0) return;
    const std::string_view part = read_some(pipe.fd, buffer);
    text += part;
    if (part.empty()) pipe.fd = -1;
  };
  std::array pipes{pollfd{child.out.number(), POLLIN, 0}, pollfd{child.err.number(), POLLIN, 0}};
  while (pipes[0].fd >= 0 || pipes[1].fd >= 0) {
    ::poll(pipes.data(), pipes.size(), kMillisecondsBetweenChecks);
    read_into(result.out, pipes[0]);
    read_into(result.err, pipes[1]);
    check(result.out.size() + result.err.size());
  }
  return result;
}

ProcessResult run_to_end(Child child, std::string_view input) {
  auto feeding = std::async(std::launch::async, [&] {
    const Descriptor in = std::move(child.in);
    // A child that stops reading says why through its exit code.
    write_all(in.number(), input);
  });
  ProcessResult result = read_output(child, [](std::size_t /*bytes*/) {});
  feeding.get();
  result.status = wait_for(child);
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

std::string find_program(const std::string& name) {
  const std::string folders = environment("PATH");
  for (const std::string_view folder : split(folders, ':')) {
    std::string path = name.starts_with('/') ? name : fmt::format("{}/{}", folder, name);
    const bool is_absolute = name.starts_with('/') || folder.starts_with('/');
    // With a slash at the end, the path exists only if it is a folder.
    if (is_absolute && ::access(path.c_str(), X_OK) == 0 &&
        ::access((path + '/').c_str(), F_OK) != 0) {
      return path;
    }
  }
  return "";
}

ProcessResult run_limited(const std::vector<std::string>& command, const ProcessLimits& limits) {
  const auto deadline = std::chrono::steady_clock::now() + limits.time;
  const auto check = [&](std::size_t bytes) {
    if (InterruptGuard::interrupted()) throw ProcessKilled("was interrupted");
    if (bytes > limits.output_bytes) {
      throw ProcessKilled(fmt::format("printed more than {} MiB", limits.output_bytes >> 20U));
    }
    if (std::chrono::steady_clock::now() > deadline) {
      throw ProcessKilled(fmt::format("took longer than {} s", limits.time.count()));
    }
  };
  Child child = spawn(command, false, &limits);
  child.in = Descriptor();
  try {
    ProcessResult result = read_output(child, check);
    result.status = wait_for(child);
    return result;
  } catch (...) {
    ::kill(-child.id, SIGKILL);
    wait_for(child);
    throw;
  }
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

InterruptGuard::InterruptGuard() { note_interrupts(); }

InterruptGuard::~InterruptGuard() { handle_interrupts(SIG_DFL); }

bool InterruptGuard::interrupted() { return noted_interrupt != 0; }

DeferredInterrupts::DeferredInterrupts() : usual_handler_(note_interrupts()) {}

DeferredInterrupts::~DeferredInterrupts() {
  handle_interrupts(usual_handler_);
  if (noted_interrupt != 0) std::raise(noted_interrupt);
}

}  // namespace migrate::cli
