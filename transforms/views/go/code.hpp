#pragma once

#include <cstddef>
#include <optional>
#include <string_view>
#include <unordered_set>
#include <vector>

#include "transforms/syntax/go/imports.hpp"
#include "transforms/syntax/go/tokens.hpp"
#include "transforms/syntax/tree/source.hpp"

namespace migrate::go {

using Names = std::unordered_set<std::string_view>;

/// Whether a package's name is a version, such as `v1beta1`.
bool is_api_version(std::string_view name);

/// Go source with its qualifiers resolved through its imports.
class Code {
 public:
  /// Throws SyntaxError.
  explicit Code(std::string_view text);
  /// Empty for text that is not Go.
  static std::optional<Code> read(std::string_view text);

  const Tokens& tokens() const { return tokens_; }
  /// "" in a snippet that has no package clause.
  std::string_view package() const { return tokens_[0] == "package" ? tokens_[1] : ""; }
  const std::vector<Import>& imports() const { return imports_; }

  /// The import that token `i` names, when it is the qualifier of `package.Symbol`.
  const Import* import_at(std::size_t i) const;
  /// The tokens that are such qualifiers, in order.
  const std::vector<std::size_t>& qualifiers() const { return qualifiers_; }
  /// Whether a variable or parameter hides the import of this name anywhere in the file.
  bool is_shadowed(std::string_view name) const { return shadowed_.contains(name); }

  /// The names that the file declares for its whole package.
  Names declared_names() const;
  /// Every name that stands without a dot before it, and those of the imports.
  Names used_names() const;
  /// Whether it keeps this import of an API version on purpose: for a conversion, or beside another
  /// version of the same package.
  bool retains(const Import& import) const;

 private:
  Tokens tokens_;
  std::vector<Import> imports_;
  std::vector<std::size_t> qualifiers_;
  /// For each qualifier, a position in `imports_`.
  std::vector<std::size_t> qualified_;
  Names shadowed_;
  /// The parents of versioned packages that are imported in more than one version.
  Names mixed_;
  bool converts_ = false;
};

/// The quoted strings that hold `word`, which include every such import. It reads no tokens, so it
/// can tell cheaply that a file needs none.
std::vector<std::string_view> quoted_with(std::string_view text, std::string_view word);

/// The Go in a file that holds `word`: the file itself, or code blocks of a document.
std::vector<const Region*> regions_with(const Source& source, std::string_view word);

}  // namespace migrate::go
