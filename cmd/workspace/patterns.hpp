#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "transforms/core/glob_index.hpp"

namespace migrate::cli {

/// Patterns in gitignore syntax. libgit2's matcher needs a repository, is too slow to ask about
/// every file, and misses a negation in a nested file.
class Patterns {
 public:
  /// Adds the lines of an ignore file that stands in `folder`. Later patterns win.
  void add(std::string_view lines, std::string_view folder = "");

  /// What the last pattern that matches the path itself says: false for a negation.
  std::optional<bool> verdict(std::string_view path, bool is_folder) const;
  /// Whether the file, or a folder above it, matches.
  bool covers(std::string_view file) const;

 private:
  struct Pattern {
    std::string folder;
    /// Split at slashes.
    std::vector<std::string> parts;
    /// The character that a match must end with, or NUL. It settles most questions at once.
    char last = '\0';
    bool anchored = false;
    bool negated = false;
    bool folders_only = false;

    bool matches(std::string_view path) const;
  };

  void add_line(std::string_view line, std::string_view folder);

  std::vector<Pattern> patterns_;
  GlobIndex index_;
};

}  // namespace migrate::cli
