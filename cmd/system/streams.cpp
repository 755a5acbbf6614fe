#include "cmd/system/streams.hpp"

#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdio>

#include "cmd/system/files.hpp"

namespace migrate::cli {

bool is_terminal(Stream stream) { return ::isatty(static_cast<int>(stream)) == 1; }

void print(Stream stream, std::string_view text) {
  if (write_all(static_cast<int>(stream), text)) return;
  if (errno == EPIPE) {
    std::signal(SIGPIPE, SIG_DFL);
    std::raise(SIGPIPE);
  }
  if (stream == Stream::Out) throw_system_error("cannot write to standard output");
}

std::string read_input() {
  std::string bytes;
  read_rest(STDIN_FILENO, bytes);
  return bytes;
}

std::optional<std::string> read_input_line() {
  std::string line;
  for (int c = std::getchar(); c != '\n'; c = std::getchar()) {
    if (c == EOF) return line.empty() ? std::nullopt : std::optional(line);
    line += static_cast<char>(c);
  }
  return line;
}

}  // namespace migrate::cli
