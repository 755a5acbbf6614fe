#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "transforms/catalog/params.hpp"
#include "transforms/views/go/code.hpp"
#include "transforms/views/go/members.hpp"

namespace migrate::go {

/// Something that Go code may do with a package: an entry of a rule's `uses`.
class Use {
 public:
  /// Throws CatalogError.
  Use(const Node& entry, std::string_view module);

  std::string_view advice() const { return advice_; }
  /// A word that, anywhere in the file's package, shows that the use is in order.
  std::string_view unless() const { return unless_; }
  /// Whether code that may import these paths is worth tokenising.
  bool may_occur(std::string_view text, const std::vector<std::string_view>& paths) const;
  /// `members` is filled on first need, for all uses to share.
  std::vector<Span> find(const Code& code, std::optional<std::vector<Member>>& members) const;

 private:
  enum class Form : std::uint8_t { Import, Symbol, Member, Code };

  bool covers(const Import* import) const;
  void find_symbols(const Code& code, std::vector<Span>& found) const;
  void find_members(const Code& code, const std::vector<Member>& members,
                    std::vector<Span>& found) const;
  void find_code(const Code& code, std::vector<Span>& found) const;
  bool matches(const Code& code, std::size_t token, std::span<const std::string_view> steps) const;

  Form form_ = Form::Import;
  /// Globs over import paths.
  std::vector<std::string> packages_;
  /// Globs over a symbol's or member's name.
  std::vector<std::string_view> names_;
  /// The tokens of each piece of code.
  std::vector<std::vector<std::string_view>> pieces_;
  std::string_view advice_;
  std::string_view unless_;
  /// Text that, on the same line, shows that the use is in order.
  std::vector<std::string_view> unless_line_;
};

}  // namespace migrate::go
