#pragma once

#include <initializer_list>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace migrate::cli {

/// The first value that is not empty, or "".
std::string first_set(std::initializer_list<std::string> values);

/// `~/.config/git`, or where XDG_CONFIG_HOME puts it.
std::string user_git_folder();
/// The system's and the user's configuration files, weakest first. They need not exist.
std::vector<std::string> user_settings_files();

/// git's configuration. libgit2 parses each file, but the includes and the environment variables
/// are handled here, because libgit2 knows only some of their forms.
class GitSettings {
 public:
  /// The user's settings alone.
  GitSettings();
  /// With those of the repository in `git_folder`. Linked work trees share `common_folder`.
  GitSettings(const std::string& git_folder, const std::string& common_folder);

  /// "" when it is not set.
  std::string text(const std::string& name) const;
  /// The same, with `~/` expanded.
  std::string path(const std::string& name) const;
  bool is_on(const std::string& name) const;

 private:
  void load(const std::vector<std::string>& files);
  void add_file(const std::string& file, int depth);
  void add(const std::string& name, const std::string& value, const std::string& file, int depth);
  /// Whether the condition of an `includeIf` in `file` holds.
  bool holds(std::string_view condition, const std::string& file) const;

  /// The last value of each name, with the name in lower case.
  std::map<std::string, std::string> values_;
  std::vector<std::string> remote_urls_;
  /// The repository's folder without links, and as the shell's $PWD spells it.
  std::vector<std::string> git_folders_;
  std::string branch_;
};

}  // namespace migrate::cli
