#pragma once

#include <cstddef>
#include <map>

#include "transforms/edit/edit.hpp"
#include "transforms/passes/word/word_rule.hpp"

namespace migrate {

/// Finds the key or scalar that spells a word of a file, to edit it there.
class WordRenamer {
 public:
  WordRenamer(const Source& source, const WordRule& rule);

  /// The edit for the word that starts at this offset of the file. Null if there is no safe one.
  const Edits* at(std::size_t offset) const;

 private:
  void read_key(const Node& entry, const WordRule::Spelling& spelling);
  void read_value(const Node& scalar, const WordRule::Spelling& spelling);

  std::map<std::size_t, Edits> edits_;
};

}  // namespace migrate
