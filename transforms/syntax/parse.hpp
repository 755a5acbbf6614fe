#pragma once

#include <cstddef>
#include <vector>

#include "transforms/syntax/tree/source.hpp"

namespace migrate {

/// Parses the file in the language that its name and text suggest, and then everything embedded in
/// it: scripts and documents in YAML strings, heredocs, `sh -c` strings, Markdown code.
const Region& parse(Source& source);

/// Parses the file in this language and looks for nothing embedded.
const Region& parse_as(Source& source, Language language);

/// The region in `scalar.text()` from `offset` on. One that is open already is returned as it is.
const Region& embed(const Node& scalar, Language language, std::size_t offset = 0);

/// A list of the given parts of `scalar.text().substr(offset)`, which single commas separate.
/// Removing its last piece removes `goes_when_emptied`. Repeated calls give the same list.
const Node& embed_list(const Node& scalar, std::size_t offset, const std::vector<Span>& pieces,
                       std::vector<const Node*> goes_when_emptied);

}  // namespace migrate
