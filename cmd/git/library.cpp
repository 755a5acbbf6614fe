#include "cmd/git/library.hpp"

#include <fmt/format.h>

#include <array>
#include <mutex>
#include <stdexcept>

namespace migrate::cli {

void start_git() {
  static std::once_flag started;
  std::call_once(started, [] {
    check_git(git_libgit2_init(), "start libgit2");
    // Every object is read once, and git itself does not hash what it reads.
    git_libgit2_opts(GIT_OPT_ENABLE_CACHING, 0);
    git_libgit2_opts(GIT_OPT_ENABLE_STRICT_HASH_VERIFICATION, 0);
    git_libgit2_opts(GIT_OPT_ENABLE_STRICT_OBJECT_CREATION, 0);
    // These change nothing about how objects and branches are stored.
    std::array extensions{"worktreeconfig", "partialclone", "preciousobjects"};
    git_libgit2_opts(GIT_OPT_SET_EXTENSIONS, extensions.data(), extensions.size());
  });
}

std::string git_failure() {
  const git_error* error = git_error_last();
  return error == nullptr ? "unknown error" : error->message;
}

void check_git(int result, std::string_view action) {
  if (result < 0) throw std::runtime_error(fmt::format("cannot {}: {}", action, git_failure()));
}

std::string take_text(git_buf& buffer) {
  std::string text(buffer.ptr, buffer.size);
  git_buf_dispose(&buffer);
  return text;
}

}  // namespace migrate::cli
