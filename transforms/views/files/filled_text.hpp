#pragma once

#include <string>
#include <vector>

#include "transforms/syntax/tree/source.hpp"

namespace migrate {

/// A file's text, with values that are written elsewhere in the places where a build puts them.
struct FilledText {
  struct Fill {
    /// In `text`.
    Span span;
    /// Where it was taken from, and the action or replacement that brings it in.
    Location origin;
    Location user;
  };

  /// The file's base name, which tells its language.
  std::string name;
  std::string text;
  /// Where the rest of what a fill becomes part of is written: the template, or the list or map.
  Location around;
  /// One that lies in another comes before it.
  std::vector<Fill> fills;
  bool is_template = false;
};

}  // namespace migrate
