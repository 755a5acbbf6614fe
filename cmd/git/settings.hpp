#pragma once

#include <initializer_list>
#include <optional>
#include <string>
#include <vector>

#include "cmd/git/library.hpp"

namespace migrate::cli {

/// The first value that is not empty, or "".
std::string first_set(std::initializer_list<std::string> values);

/// `~/.config/git`, or where XDG_CONFIG_HOME puts it.
std::string user_git_folder();
/// The system's and the user's configuration files, weakest first. They need not exist.
std::vector<std::string> user_settings_files();

/// git's configuration, with the environment variables that libgit2 does not know.
class GitSettings {
 public:
  /// The user's settings alone.
  GitSettings();
  /// With those of the work tree in `folder`, which are in `local_file`.
  GitSettings(const std::string& folder, const std::string& local_file);

  /// "" when it is not set.
  std::string text(const std::string& name) const;
  /// The same, with `~/` expanded.
  std::string path(const std::string& name) const;
  bool is_on(const std::string& name) const;

 private:
  void add_files(const std::vector<std::string>& files, const git_repository* repository);
  std::optional<std::string> find(const std::string& name) const;

  GitHandle<git_config> config_{nullptr, git_config_free};
};

}  // namespace migrate::cli
