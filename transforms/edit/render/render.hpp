#pragma once

#include <string>
#include <vector>

#include "transforms/core/text_edit.hpp"
#include "transforms/edit/edit.hpp"
#include "transforms/syntax/tree/source.hpp"

namespace migrate {

/// What some edits make of one file.
struct Rendering {
  /// A document or command that could not be written, or did not come out as intended.
  struct Failure {
    /// In the file.
    Span span;
    std::string reason;
  };

  /// Normalized. Meaningless when there are failures.
  TextEdits edits;
  std::vector<Failure> failures;
};

enum class Verify : bool { No, Yes };

/// Prints the edits, all of one source, from the innermost region out. With Verify::Yes each edited
/// region is parsed again and must hold the old data with the edits applied.
Rendering render(std::vector<const Edit*> edits, Verify verify);

/// Why these edits cannot be written around their templates' actions, or "".
std::string obstacle_to(std::vector<const Edit*> edits);

/// The parsed node at which an edit takes effect.
const Node& site_of(const Edit& edit);

}  // namespace migrate
