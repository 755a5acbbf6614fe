#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "transforms/syntax/tree/source.hpp"

namespace migrate {

/// Keys whose values are not what their look suggests.
struct SpecialKeys {
  /// Copies of an object, or lists of its keys, that a controller keeps. They use nothing.
  std::vector<std::string_view> snapshots;
  /// Code in a language that is not parsed.
  std::vector<std::string_view> other_code;
};

/// Parses the file in the language that its name and text suggest, and then everything embedded in
/// it: scripts and documents in YAML strings, heredocs, `sh -c` strings, Markdown code.
const Region& parse(Source& source, const SpecialKeys& keys = {});

/// Parses the file in this language and looks for nothing embedded.
const Region& parse_as(Source& source, Language language);

/// The region in `scalar.text()` from `offset` on. One that is open already is returned as it is.
const Region& embed(const Node& scalar, Language language, std::size_t offset = 0);

/// What separates the pieces of a list in this scalar: a comma, which is escaped in a value of
/// Helm's
/// `--set`.
std::string_view list_separator(const Node& scalar);

/// A list of the given parts of `scalar.text().substr(offset)`, with one separator between each
/// two. Removing its last piece removes `goes_when_emptied`. Repeated calls give the same list.
const Node& embed_list(const Node& scalar, std::size_t offset, const std::vector<Span>& pieces,
                       std::vector<const Node*> goes_when_emptied);

}  // namespace migrate
