#pragma once

#include <functional>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "cmd/workspace/patterns.hpp"
#include "transforms/core/repository.hpp"

namespace migrate::cli {

std::string join_path(std::string_view folder, std::string_view name);
/// The way from one folder to a path, with `..` where needed. Both start at the same root.
std::string relative_path(std::string_view from, std::string_view to);

/// Where a run works: its root, and the paths below it that may be written.
class Scope {
 public:
  using Paths = std::set<std::string, std::less<>>;

  /// The root is the git work tree that holds the PATHs. Outside git it is the working directory if
  /// that holds them all, else their common parent. No PATH means the working directory.
  explicit Scope(std::vector<std::string> paths);

  /// The scope of a git work tree in which nothing is selected. `folder` is absolute.
  static Scope read_only(const std::string& folder);

  /// A repository path as the operating system needs it; "" gives the root.
  std::string absolute(std::string_view path) const { return '/' + join_path(root_, path); }
  /// The same without the first slash and without `..`, for the functions on repository paths.
  std::string full_path(std::string_view path) const;
  /// This scope's name for a path of another.
  std::string from(const Scope& other, std::string_view path) const;
  /// A repository path as seen from the working directory.
  std::string display(std::string_view path) const;
  bool in_git() const { return in_git_; }
  /// The absolute path of the work tree that has the root as a submodule.
  std::optional<std::string> superproject() const;
  /// Whether the root is the working directory, and the home folder is not in it.
  bool is_project_folder() const;

  /// The PATHs, as repository paths.
  const Paths& named() const { return named_; }
  /// The length of the longest PATH that holds this path, if any does.
  std::optional<std::size_t> named_length(std::string_view path) const;
  /// The names in `folder` that are a PATH or hold one.
  Paths steps_to_named(std::string_view folder) const;

  /// The pattern counts from the root.
  void exclude(std::string_view pattern) { excluded_.add(pattern); }
  /// The pattern counts from the working directory as well as from the root.
  void exclude_typed(std::string_view pattern);
  /// The configuration and rule files are full of old names, and no part of what is migrated.
  void add_own_file(const std::string& file);
  bool is_own_file(std::string_view path) const { return own_files_.contains(path); }
  /// Throws for a configuration file that speaks about the PATHs but was not read.
  void refuse_other_configuration(std::string_view path) const;
  /// A file without its bytes, marked as selected or not.
  File describe(std::string path) const;

 private:
  // Absolute, but without the first slash, so that the functions for repository paths apply.
  std::string working_;
  std::string root_;
  bool in_git_ = false;
  Paths named_;
  Paths own_files_;
  Patterns excluded_;
};

}  // namespace migrate::cli
