#include "cmd/git/settings.hpp"

#include <algorithm>
#include <cstdlib>
#include <stdexcept>
#include <utility>

#include "cmd/system/files.hpp"
#include "cmd/system/process.hpp"
#include "transforms/core/path.hpp"
#include "transforms/core/text.hpp"

namespace migrate::cli {
namespace {

std::string environment_or(const std::string& name, const std::string& fallback) {
  return first_set({environment(name), fallback});
}

std::string with_home(const std::string& path) {
  return path.starts_with("~/") ? environment("HOME") + path.substr(1) : path;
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
  load(user_settings_files(), nullptr);
}

GitSettings::GitSettings(const std::string& folder, const std::string& git_folder,
                         const std::string& common_folder) {
  start_git();
  std::vector<std::string> files = user_settings_files();
  files.insert(files.end(), {common_folder + "/config", git_folder + "/config.worktree"});
  // Only conditional includes need the repository, so it may fail to open.
  git_repository* opened = nullptr;
  git_repository_open(&opened, folder.c_str());
  const GitHandle<git_repository> repository(opened, git_repository_free);
  load(files, opened);
}

void GitSettings::load(const std::vector<std::string>& files, const git_repository* repository) {
  // The first pass finds the remotes, on which an include that stands before them can depend.
  for (int pass = 0; pass < 2; ++pass) {
    values_.clear();
    for (const std::string& file : files) add_file(file, repository, 0);
    const long count = std::strtol(environment("GIT_CONFIG_COUNT").c_str(), nullptr, 10);
    for (long index = 0; index < count; ++index) {
      const std::string name = environment("GIT_CONFIG_KEY_" + std::to_string(index));
      if (name.empty()) break;
      set(name, environment("GIT_CONFIG_VALUE_" + std::to_string(index)));
    }
  }
}

void GitSettings::add_file(const std::string& file, const git_repository* repository, int depth) {
  constexpr int kDeepestInclude = 10;  // git's own limit.
  if (!try_read_file(file)) return;
  const std::string action = "read " + file;
  const auto config = git_make(action, git_config_free, git_config_new);
  check_git(
      git_config_add_file_ondisk(config.get(), file.c_str(), GIT_CONFIG_LEVEL_LOCAL, repository, 0),
      action);
  const auto entries =
      git_make(action, git_config_iterator_free, git_config_iterator_new, config.get());
  for (git_config_entry* entry = nullptr; git_config_next(&entry, entries.get()) == 0;) {
    const std::string value = entry->value == nullptr ? "true" : entry->value;
    set(entry->name, value);
    if (!includes_by_remote(entry->name)) continue;
    const std::string path = with_home(value);
    // libgit2 does not say which included file an entry is from.
    if (depth == kDeepestInclude || (entry->include_depth > 0 && !path.starts_with('/'))) {
      throw std::runtime_error("cannot follow git's includeIf \"hasconfig:...\" to " + path +
                               "; give it an absolute path");
    }
    add_file(path.starts_with('/') ? path : std::string(folder_of(file)) + '/' + path, repository,
             depth + 1);
  }
}

void GitSettings::set(const std::string& name, const std::string& value) {
  values_[lowercase(name)] = value;
  if (name.starts_with("remote.") && name.ends_with(".url")) remote_urls_.push_back(value);
}

bool GitSettings::includes_by_remote(std::string_view name) const {
  constexpr std::string_view kStart = "includeif.hasconfig:remote.*.url:";
  if (!name.starts_with(kStart) || !name.ends_with(".path")) return false;
  const auto parts = split(name.substr(0, name.rfind('.')).substr(kStart.size()), '/');
  return std::ranges::any_of(remote_urls_, [&](const std::string& url) {
    return path_matches({parts.begin(), parts.end()}, url);
  });
}

std::string GitSettings::text(const std::string& name) const {
  const auto found = values_.find(lowercase(name));
  return found == values_.end() ? "" : found->second;
}

std::string GitSettings::path(const std::string& name) const { return with_home(text(name)); }

bool GitSettings::is_on(const std::string& name) const {
  int on = 0;
  check_git(git_config_parse_bool(&on, text(name).c_str()), "read " + name);
  return on != 0;
}

}  // namespace migrate::cli
