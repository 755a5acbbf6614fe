#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "transforms/syntax/tree/node.hpp"

namespace migrate {

/// In a rule file's path, each item of a list and each entry of a map.
constexpr std::string_view kEachItem = "[]";
constexpr std::string_view kEachEntry = "*";

/// A way down from some node, as a rule file, a JSON patch, kustomize, `--set` or the API server
/// writes it.
struct FieldPath {
  /// Without escapes. A step in brackets keeps them: `[]`, `[0]`, `[name=x]`.
  std::vector<std::string> keys;
  /// Where each key stands in the text that was parsed.
  std::vector<Span> places;
  char separator = '.';
  /// It starts with its separator, as a JSON pointer does.
  bool is_rooted = false;

  /// Reads `/spec/a~1b/0`, `spec/a[]/b` or `spec.a.[name=x].b`. The first `/` or `.` separates.
  static FieldPath parse(std::string_view text);
  /// Reads `a.b[0].c`. A key with dots is written `a\.b` or `'a.b'`, and `.` is the node itself.
  static FieldPath dotted(std::string_view text);

  /// In the syntax that it was parsed from.
  std::string text() const;
  FieldPath parent() const;
  /// Whether it names one place, so that something can be moved from it or written to it.
  bool is_single() const;
};

/// The number in `3` or `[3]`.
std::optional<std::size_t> position_in(std::string_view key);
/// Whether the key can pick items of a list: a position, `-`, `*` or anything in brackets.
bool picks_items(std::string_view key);

/// Reads a rule file's path, which gives one path for each choice in braces, as in
/// `{init,join}Configuration`. Throws CatalogError at `where`.
std::vector<FieldPath> read_paths(std::string_view text, const Node& where);
/// The same for a scalar, a list of them or the missing node.
std::vector<FieldPath> read_paths(const Node& paths);

}  // namespace migrate
