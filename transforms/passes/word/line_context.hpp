#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "transforms/syntax/tree/source.hpp"

namespace migrate {

/// What a Kubernetes label or annotation key is being used as.
enum class KeyUse : std::uint8_t {
  Other,     ///< Nothing around it tells.
  Selector,  ///< A label that is selected on, read or set by a command.
  Label,     ///< An entry of a `labels` map.
  Annotation,
};

/// The text around places in a file. It goes by lines and indentation, so it works in any language,
/// and looks only so far, so its cost does not grow with the file.
class LineContext {
 public:
  explicit LineContext(const Source& source);

  /// The run of characters around `word` that could form one name or path.
  std::string_view token(Span word) const;
  /// What stands before `offset` on its line and the lines that this one continues, and then the
  /// lines that it is indented under, nearest first.
  std::vector<std::string_view> leads(std::size_t offset) const;
  /// The YAML document around `offset`. Without separators, that is the file.
  Span document(std::size_t offset) const;
  /// In YAML and JSON the document, and elsewhere the line with its continuations.
  Span statement(std::size_t offset) const;
  KeyUse use_of(Span key) const;

 private:
  Span continued_line(std::size_t offset) const;
  bool is_in_data(std::size_t offset) const;

  std::string_view text_;
  std::vector<std::size_t> document_starts_;
  /// Each region's place in the file, in order.
  std::vector<std::pair<Span, const Region*>> regions_;
};

}  // namespace migrate
