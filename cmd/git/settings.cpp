#include "cmd/git/settings.hpp"

#include <algorithm>
#include <cstdlib>
#include <stdexcept>

#include "cmd/git/library.hpp"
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

/// A pattern that ends in a slash matches everything below it.
bool matches(std::string pattern, std::string_view text) {
  if (pattern.ends_with('/')) pattern += "**";
  const std::vector<std::string_view> parts = split(pattern, '/');
  return path_matches({parts.begin(), parts.end()}, text);
}

std::string real_or_same(const std::string& folder) {
  return type_of(folder + '/') == FileType::Folder ? real_path(folder + '/') : folder;
}

/// The pattern of a `gitdir:` condition in `file`, completed as git-config's manual describes.
std::string gitdir_pattern(const std::string& written, const std::string& file) {
  if (written.starts_with("~/")) return real_or_same(environment("HOME")) + written.substr(1);
  if (written.starts_with("./")) return std::string(folder_of(real_path(file))) + written.substr(1);
  return written.starts_with('/') ? written : "**/" + written;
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

GitSettings::GitSettings() { load(user_settings_files()); }

GitSettings::GitSettings(const std::string& git_folder, const std::string& common_folder)
    : git_folders_{real_or_same(git_folder)} {
  const std::string as_typed = environment("PWD") + "/.git";
  if (real_or_same(as_typed) == git_folders_.front()) git_folders_.push_back(as_typed);
  constexpr std::string_view kOnBranch = "ref: refs/heads/";
  const std::string head = try_read_file(git_folder + "/HEAD").value_or("");
  if (head.starts_with(kOnBranch)) branch_ = trim(std::string_view(head).substr(kOnBranch.size()));

  std::vector<std::string> files = user_settings_files();
  files.insert(files.end(), {common_folder + "/config", git_folder + "/config.worktree"});
  load(files);
}

void GitSettings::load(const std::vector<std::string>& files) {
  start_git();
  // The first pass finds the remotes, on which an include that stands before them can depend.
  for (int pass = 0; pass < 2; ++pass) {
    values_.clear();
    for (const std::string& file : files) add_file(file, 0);
    const long count = std::strtol(environment("GIT_CONFIG_COUNT").c_str(), nullptr, 10);
    for (long index = 0; index < count; ++index) {
      const std::string name = environment("GIT_CONFIG_KEY_" + std::to_string(index));
      if (name.empty()) break;
      add(name, environment("GIT_CONFIG_VALUE_" + std::to_string(index)), "/", 0);
    }
  }
}

void GitSettings::add_file(const std::string& file, int depth) {
  constexpr int kDeepestInclude = 10;  // git's own limit.
  if (!try_read_file(file)) return;
  if (depth > kDeepestInclude) throw std::runtime_error(file + " includes itself");
  const std::string action = "read " + file;
  const auto config = git_make(action, git_config_free, git_config_open_ondisk, file.c_str());
  const auto entries =
      git_make(action, git_config_iterator_free, git_config_iterator_new, config.get());
  for (git_config_entry* entry = nullptr; git_config_next(&entry, entries.get()) == 0;) {
    if (entry->include_depth > 0) continue;
    add(entry->name, entry->value == nullptr ? "true" : entry->value, file, depth);
  }
}

void GitSettings::add(const std::string& name, const std::string& value, const std::string& file,
                      int depth) {
  const std::string key = lowercase(name);
  values_[key] = value;
  if (key.starts_with("remote.") && key.ends_with(".url")) remote_urls_.push_back(value);
  const std::size_t start = name.find('.') + 1;
  const bool is_met = key.starts_with("includeif.") && key.ends_with(".path") &&
                      holds(name.substr(start, name.rfind('.') - start), file);
  if (!is_met && key != "include.path") return;
  const std::string path = with_home(value);
  add_file(path.starts_with('/') ? path : file.substr(0, file.rfind('/') + 1) + path, depth + 1);
}

bool GitSettings::holds(std::string_view condition, const std::string& file) const {
  constexpr std::string_view kRemote = "hasconfig:remote.*.url:";
  if (condition.starts_with(kRemote)) {
    const std::string pattern(condition.substr(kRemote.size()));
    return !pattern.ends_with('/') && std::ranges::any_of(remote_urls_, [&](const auto& url) {
      return matches(pattern, url);
    });
  }
  const std::string_view kind = condition.substr(0, condition.find(':'));
  const std::string written(condition.substr(condition.find(':') + 1));
  if (kind == "onbranch") return !branch_.empty() && matches(written, branch_);
  if (!one_of(kind, {"gitdir", "gitdir/i"})) return false;
  const std::string pattern = gitdir_pattern(written, file);
  return std::ranges::any_of(git_folders_, [&](const std::string& folder) {
    return kind == "gitdir" ? matches(pattern, folder)
                            : matches(lowercase(pattern), lowercase(folder));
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
