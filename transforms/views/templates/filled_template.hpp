#pragma once

#include <map>
#include <string>
#include <vector>

#include "transforms/syntax/tree/source.hpp"

namespace migrate {

/// A template with values and named templates written in the place of the actions that print them.
/// Conditions and all other actions stay, so it is still a template.
struct FilledTemplate {
  struct Fill {
    /// In `text`.
    Span span;
    /// Where it was taken from, and the template's own action that brings it in.
    Location origin;
    Span action;
  };

  std::string text;
  /// One that lies in another comes before it.
  std::vector<Fill> fills;
};

/// The text of each `define` block, by its name.
using Definitions = std::map<std::string_view, Location>;

void add_definitions(const Source& source, Definitions& definitions);

/// `values` are documents, of which the first that has a value gives it.
FilledTemplate fill_template(const Source& source, const std::vector<const Node*>& values,
                             const Definitions& definitions);

}  // namespace migrate
