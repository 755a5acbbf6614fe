#include "cmd/workspace/scope.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

#include "cmd/git/checkout.hpp"
#include "cmd/system/files.hpp"
#include "cmd/system/process.hpp"
#include "cmd/workspace/config.hpp"
#include "transforms/core/path.hpp"

namespace migrate::cli {
namespace {

/// Resolves the links on the way to `path`, but not a link that it names. What does not exist is
/// kept as typed: a branch may hold paths that the work tree lacks.
std::string resolve_typed(const std::string& path) {
  if (path.empty()) throw std::runtime_error("a PATH is empty");
  const FileType type = type_of(path);
  if (type != FileType::Missing && type != FileType::Link) return real_path(path).substr(1);
  const std::size_t slash = path.rfind('/');
  if (slash == std::string::npos) return resolve_path(resolve_typed("."), path);
  const std::string folder = path.substr(0, std::max<std::size_t>(slash, 1));
  const bool exists = type_of(folder + '/') != FileType::Missing;
  return resolve_path(resolve_typed(exists ? folder + '/' : folder), path.substr(slash + 1));
}

std::string common_folder(const std::vector<std::string>& paths) {
  std::string_view common = paths.front();
  for (const std::string& path : paths) {
    while (!is_within(path, common)) common = folder_of(common);
  }
  while (type_of('/' + std::string(common)) != FileType::Folder) common = folder_of(common);
  return std::string(common);
}

std::optional<std::string> work_tree_above(std::string_view folder) {
  while (type_of('/' + join_path(folder, ".git")) == FileType::Missing) {
    if (folder.empty()) return std::nullopt;
    folder = folder_of(folder);
  }
  return std::string(folder);
}

}  // namespace

std::string join_path(std::string_view folder, std::string_view name) {
  std::string path(folder);
  if (!folder.empty() && !name.empty()) path += '/';
  return path.append(name);
}

std::string relative_path(std::string_view from, std::string_view to) {
  std::string up;
  for (; !is_within(to, from); from = folder_of(from)) up = join_path(up, "..");
  return join_path(up, to.substr(from.empty() ? 0 : std::min(from.size() + 1, to.size())));
}

Scope::Scope(std::vector<std::string> paths) : working_(resolve_typed(".")) {
  if (paths.empty()) paths.emplace_back(".");
  for (std::string& path : paths) path = resolve_typed(path);
  const std::string common = common_folder(paths);
  const std::optional<std::string> work_tree = work_tree_above(common);
  in_git_ = work_tree.has_value();
  root_ = work_tree.value_or(is_within(common, working_) ? working_ : common);
  for (const std::string& path : paths) named_.insert(relative_path(root_, path));
}

Scope Scope::read_only(const std::string& folder) {
  Scope scope({folder});
  scope.exclude("*");
  return scope;
}

std::string Scope::full_path(std::string_view path) const { return resolve_path(root_, path); }

std::string Scope::from(const Scope& other, std::string_view path) const {
  return relative_path(root_, other.full_path(path));
}

std::optional<std::string> Scope::superproject() const {
  if (!in_git_ || root_.empty()) return std::nullopt;
  const std::optional<std::string> outer = work_tree_above(folder_of(root_));
  if (!outer || !Checkout('/' + *outer).tracks(relative_path(*outer, root_))) return std::nullopt;
  return '/' + *outer;
}

bool Scope::is_project_folder() const {
  return root_ == working_ && !is_within(resolve_path("", environment("HOME")), root_);
}

std::string Scope::display(std::string_view path) const {
  const std::string shown = relative_path(working_, full_path(path));
  return shown.empty() ? "." : shown;
}

std::optional<std::size_t> Scope::named_length(std::string_view path) const {
  if (is_within(path, "..")) return std::nullopt;
  for (; !named_.contains(path); path = folder_of(path)) {
    if (path.empty()) return std::nullopt;
  }
  return path.size();
}

Scope::Paths Scope::steps_to_named(std::string_view folder) const {
  const std::string prefix = folder.empty() ? "" : std::string(folder) + '/';
  Paths steps;
  for (auto path = named_.upper_bound(prefix); path != named_.end() && path->starts_with(prefix);
       ++path) {
    steps.insert(path->substr(prefix.size(), path->find('/', prefix.size()) - prefix.size()));
  }
  return steps;
}

void Scope::exclude_typed(std::string_view pattern) {
  // git would never match `./name`, but shells complete to it.
  if (pattern.starts_with("./")) pattern.remove_prefix(1);
  exclude(pattern);
  if (is_within(working_, root_)) {
    excluded_.add(pattern, relative_path(root_, working_));
  } else if (const std::string down = relative_path(working_, root_) + '/';
             pattern.starts_with(down) || pattern.starts_with('/' + down)) {
    exclude(pattern.substr(pattern.find(down) + down.size() - 1));
  }
  if (pattern.starts_with(absolute("") + '/')) exclude(pattern.substr(absolute("").size()));
}

void Scope::add_own_file(const std::string& file) {
  own_files_.insert(relative_path(root_, resolve_typed(file)));
}

void Scope::refuse_other_configuration(std::string_view path) const {
  if (base_name(path) != kConfigName || excluded_.covers(path)) return;
  if (!named_length(path) && steps_to_named(folder_of(path)).empty()) return;
  if (path == kConfigName) {
    throw std::runtime_error(display(path) + " is in git but not on disk; check it out first");
  }
  throw std::runtime_error(fmt::format(
      "{} would not be obeyed, because this run reads only {}.\n"
      "Migrate each repository in a run of its own, move the file, or --exclude its folder.",
      display(path), display(kConfigName)));
}

File Scope::describe(std::string path) const {
  const std::optional<std::size_t> length = named_length(path);
  const bool selected = length && !excluded_.covers(path);
  return {.path = std::move(path), .selected = selected, .named_length = length.value_or(0)};
}

}  // namespace migrate::cli
