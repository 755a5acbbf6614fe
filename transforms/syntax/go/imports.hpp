#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "transforms/core/text_edit.hpp"
#include "transforms/syntax/go/tokens.hpp"

namespace migrate::go {

struct Import {
  /// A name, `.`, `_`, or "" when none is written.
  std::string_view alias;
  std::string_view path;
  /// The alias and the quoted path.
  Span span;
  /// It stands in `import ( ... )`.
  bool grouped = false;

  /// What qualifies the package's symbols in this file.
  std::string_view name() const;
};

std::vector<Import> read_imports(const Tokens& tokens);

/// An import as it is to be written.
struct ImportSpec {
  std::string alias;
  std::string path;
};

/// Both maps are keyed by a position among the file's imports.
struct ImportChanges {
  /// An empty value drops the import.
  std::map<std::size_t, std::optional<ImportSpec>> replaced;
  /// New imports, each to go in the block of an existing one.
  std::multimap<std::size_t, ImportSpec> added;
};

/// Makes the changes so that blocks stay sorted and their comments aligned, as gofmt has them.
TextEdits edit_imports(std::string_view text, const std::vector<Import>& imports,
                       const ImportChanges& changes);

}  // namespace migrate::go
