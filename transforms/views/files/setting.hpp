#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "transforms/edit/edit.hpp"
#include "transforms/syntax/tree/source.hpp"

namespace migrate {

/// A name with a value, however it is written: `--name=value`, two words, a map entry, a
/// `{name, value}` item, a piece of `--set`. Rules edit it without knowing which.
struct Setting {
  /// What goes when the setting is removed: one node, or a flag's word and its value's.
  std::vector<const Node*> entries;
  /// The scalar that spells the name, and where. Without `name_part`, the name is the node's key.
  const Node* name_node = nullptr;
  std::optional<Span> name_part;
  /// The value is this node's, from `value_offset` on. Null when no value is given.
  const Node* value_node = nullptr;
  std::size_t value_offset = 0;

  /// `name: value`.
  static Setting entry(const Node& node);
  /// A map such as `{name: n, value: v}`.
  static Setting pair(const Node& map);
  /// An operation of a JSON patch, whose name is its path.
  static Setting operation(const Node& map);
  /// A scalar `name=value`, or just `name`, whose name starts at `offset`.
  static Setting assignment(const Node& scalar, std::size_t offset = 0);

  /// As written, without a flag's dashes.
  std::string_view name() const;
  std::string_view value() const;
  /// A value is given, and no variable or template has a part in it.
  bool is_literal() const;
  /// A shell word escapes a `$` of the value, or has it in single quotes. New text would lose that.
  bool has_quoted_variable() const;
  /// It is a letter that shares its dash with switches before it, as `C` does in `-itC`.
  bool is_joined() const;
  Location where() const;
  /// Name and value together.
  Location extent() const;

  void remove(Edits& edits) const;
  void rename(Edits& edits, std::string_view new_name) const;
  /// Keeps the old value's quoting where the new one allows it.
  void set_value(Edits& edits, std::string_view new_value) const;
  /// The value as a comma-separated list. The setting goes with its last piece.
  const Node& pieces() const;
};

}  // namespace migrate
