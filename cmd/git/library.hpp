#pragma once

#include <git2.h>

#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>

namespace migrate::cli {

/// Owns a libgit2 object.
template <typename Object>
using GitHandle = std::unique_ptr<Object, void (*)(Object*)>;

/// Starts libgit2 on the first call. That takes milliseconds, so most runs never do.
void start_git();

/// libgit2's words for its last failure on this thread.
std::string git_failure();
/// Throws std::runtime_error, `cannot ACTION: reason`, for a negative result.
void check_git(int result, std::string_view action);

/// Calls a libgit2 function that returns an object through its first parameter.
template <typename Object, typename Make, typename... Inputs>
GitHandle<Object> git_make(std::string_view action, void (*release)(Object*), Make make,
                           Inputs... inputs) {
  Object* object = nullptr;
  check_git(make(&object, inputs...), action);
  return {object, release};
}

/// Takes the text out of a buffer that libgit2 filled.
std::string take_text(git_buf& buffer);

}  // namespace migrate::cli
