#include "transforms/passes/word/renamer.hpp"

#include "transforms/core/text.hpp"

namespace migrate {

WordRenamer::WordRenamer(const Source& source, const WordRule& rule) {
  // An inner region comes later, so its edit wins over one to the scalar around it.
  for (const Region& region : source.regions()) {
    // A Go string may be a fixture, or compared with stored data.
    if (region.language == Language::Go) continue;
    for (const Node* root : region.roots) {
      walk(*root, [&](const Node& node) {
        for (const WordRule::Spelling& spelling : rule.spellings) {
          if (node.key() == spelling.text) read_key(node, spelling);
          if (node.kind == Kind::Scalar) read_value(node, spelling);
        }
      });
    }
  }
}

void WordRenamer::read_key(const Node& entry, const WordRule::Spelling& spelling) {
  if ((*entry.parent)[spelling.replacement]) return;
  const Location key = locate(entry);
  Edits edits;
  edits.rename(entry, spelling.replacement);
  edits_[key.source->text().find(spelling.text, key.span.begin)] = std::move(edits);
}

void WordRenamer::read_value(const Node& scalar, const WordRule::Spelling& spelling) {
  const std::string_view text = scalar.text();
  for (std::size_t at = text.find(spelling.text); at != npos;
       at = text.find(spelling.text, at + 1)) {
    const Span part(at, at + spelling.text.size());
    Edits edits;
    edits.splice(scalar, part, spelling.replacement);
    edits_[locate(scalar, part).span.begin] = std::move(edits);
  }
}

const Edits* WordRenamer::at(std::size_t offset) const {
  const auto found = edits_.find(offset);
  return found == edits_.end() ? nullptr : &found->second;
}

}  // namespace migrate
