#pragma once

#include <string_view>
#include <vector>

namespace migrate::go {

/// What a go.mod file says. Every string is a view into its text, without quotes.
struct ModuleFile {
  struct Requirement {
    std::string_view path;
    /// Empty on the left of a `replace` for any version, and on its right for a folder.
    std::string_view version;
    bool indirect = false;
  };

  struct Replacement {
    Requirement from;
    Requirement to;
  };

  std::string_view path;
  std::string_view go_version;
  std::vector<Requirement> requirements;
  std::vector<Replacement> replacements;

  /// Passes over lines that it does not understand.
  static ModuleFile parse(std::string_view text);
};

}  // namespace migrate::go
