#pragma once

#include <initializer_list>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "cmd/git/library.hpp"

namespace migrate::cli {

/// The first value that is not empty, or "".
std::string first_set(std::initializer_list<std::string> values);

/// `~/.config/git`, or where XDG_CONFIG_HOME puts it.
std::string user_git_folder();
/// The system's and the user's configuration files, weakest first. They need not exist.
std::vector<std::string> user_settings_files();

/// git's configuration, with the environment variables and the includes that libgit2 does not know.
class GitSettings {
 public:
  /// The user's settings alone.
  GitSettings();
  /// With those of the work tree in `folder`. Linked work trees share `common_folder`.
  GitSettings(const std::string& folder, const std::string& git_folder,
              const std::string& common_folder);

  /// "" when it is not set.
  std::string text(const std::string& name) const;
  /// The same, with `~/` expanded.
  std::string path(const std::string& name) const;
  bool is_on(const std::string& name) const;

 private:
  void load(const std::vector<std::string>& files, const git_repository* repository);
  void add_file(const std::string& file, const git_repository* repository, int depth);
  void set(const std::string& name, const std::string& value);
  bool includes_by_remote(std::string_view name) const;

  /// The last value of each name, with the name in lower case.
  std::map<std::string, std::string> values_;
  std::vector<std::string> remote_urls_;
};

}  // namespace migrate::cli
