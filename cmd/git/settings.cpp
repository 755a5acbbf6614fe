#include "cmd/git/settings.hpp"

#include <cstdlib>

#include "cmd/system/files.hpp"
#include "cmd/system/process.hpp"
#include "transforms/core/text.hpp"

namespace migrate::cli {
namespace {

std::string environment_or(const std::string& name, const std::string& fallback) {
  return first_set({environment(name), fallback});
}

/// What GIT_CONFIG_KEY_n and GIT_CONFIG_VALUE_n set.
std::optional<std::string> setting_in_environment(const std::string& name) {
  for (long index = std::strtol(environment("GIT_CONFIG_COUNT").c_str(), nullptr, 10);
       index-- > 0;) {
    const std::string suffix = std::to_string(index);
    if (equal_ignoring_case(environment("GIT_CONFIG_KEY_" + suffix), name)) {
      return environment("GIT_CONFIG_VALUE_" + suffix);
    }
  }
  return std::nullopt;
}

}  // namespace

std::string first_set(std::initializer_list<std::string> values) {
  for (const std::string& value : values) {
    if (!value.empty()) return value;
  }
  return "";
}

std::string user_git_folder() {
  return environment_or("XDG_CONFIG_HOME", environment("HOME") + "/.config") + "/git";
}

std::vector<std::string> user_settings_files() {
  std::vector<std::string> files;
  if (one_of(environment("GIT_CONFIG_NOSYSTEM"), {"", "0", "false"})) {
    files.push_back(environment_or("GIT_CONFIG_SYSTEM", "/etc/gitconfig"));
  }
  if (environment("GIT_CONFIG_GLOBAL").empty()) files.push_back(user_git_folder() + "/config");
  files.push_back(environment_or("GIT_CONFIG_GLOBAL", environment("HOME") + "/.gitconfig"));
  return files;
}

GitSettings::GitSettings() {
  start_git();
  add_files(user_settings_files(), nullptr);
}

GitSettings::GitSettings(const std::string& folder, const std::string& local_file) {
  start_git();
  std::vector<std::string> files = user_settings_files();
  files.push_back(local_file);
  // Only conditional includes and per-work-tree settings need the repository to open.
  git_repository* opened = nullptr;
  if (git_repository_open(&opened, folder.c_str()) == 0) {
    files.push_back(std::string(git_repository_path(opened)) + "config.worktree");
  }
  const GitHandle<git_repository> repository(opened, git_repository_free);
  add_files(files, opened);
}

void GitSettings::add_files(const std::vector<std::string>& files,
                            const git_repository* repository) {
  config_ = git_make("read git's configuration", git_config_free, git_config_new);
  int level = 0;
  for (const std::string& file : files) {
    if (!try_read_file(file)) continue;
    check_git(git_config_add_file_ondisk(config_.get(), file.c_str(),
                                         static_cast<git_config_level_t>(++level), repository, 0),
              "read " + file);
  }
}

std::optional<std::string> GitSettings::find(const std::string& name) const {
  if (std::optional<std::string> value = setting_in_environment(name)) return value;
  git_config_entry* found = nullptr;
  if (git_config_get_entry(&found, config_.get(), name.c_str()) != 0) return std::nullopt;
  const GitHandle<git_config_entry> entry(found, git_config_entry_free);
  return entry->value == nullptr ? "true" : entry->value;
}

std::string GitSettings::text(const std::string& name) const { return find(name).value_or(""); }

std::string GitSettings::path(const std::string& name) const {
  const std::string value = text(name);
  return value.starts_with("~/") ? environment("HOME") + value.substr(1) : value;
}

bool GitSettings::is_on(const std::string& name) const {
  int on = 0;
  check_git(git_config_parse_bool(&on, text(name).c_str()), "read " + name);
  return on != 0;
}

}  // namespace migrate::cli
