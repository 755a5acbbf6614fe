#pragma once

#include <string>
#include <vector>

#include "transforms/core/text_edit.hpp"
#include "transforms/views/index.hpp"

namespace migrate {

/// Names the findings of one file by the text of their line and the object around it, so that a
/// name stays the same when lines move. Users' configurations hold these names: a change to how
/// they are made turns every acknowledged finding back on.
class Fingerprints {
 public:
  explicit Fingerprints(const IndexedFile& file);

  /// For the finding at `offset`, as its line will read once `edits` are made.
  std::string at(std::size_t offset, const TextEdits& edits = {}) const;

 private:
  struct Owner {
    Span span;
    const Object* object;
  };

  std::string_view text_;
  /// The outermost objects, in order.
  std::vector<Owner> owners_;
};

}  // namespace migrate
