#include "transforms/passes/pin/scalars.hpp"

#include "transforms/core/text.hpp"

namespace migrate {

std::map<std::size_t, ScalarPart> find_in_scalars(const Source& source, std::string_view word) {
  std::map<std::size_t, ScalarPart> found;
  const auto read = [&](const Node& node) {
    const std::string_view text = node.text();
    for (std::size_t at = text.find(word); at != npos; at = text.find(word, at + 1)) {
      const Span part(at, at + word.size());
      ScalarPart& known = found[locate(node, part).span.begin];
      known = {&node.resolved(), part, known.scalar == &node.resolved() ? known.routes + 1 : 1};
    }
  };
  // An inner region comes later, so its scalar wins over the one around it.
  for (const Region& region : source.regions()) {
    for (const Node* root : region.roots) walk(*root, read);
  }
  return found;
}

}  // namespace migrate
