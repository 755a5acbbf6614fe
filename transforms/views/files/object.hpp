#pragma once

#include <string_view>
#include <vector>

#include "transforms/syntax/tree/source.hpp"

namespace migrate {

/// An `apiVersion` taken apart. The core group is "".
struct ApiVersion {
  std::string_view group;
  std::string_view version;

  static ApiVersion parse(std::string_view text);
};

/// A map with an `apiVersion` and a `kind`, at any depth of any YAML or JSON region.
struct Object {
  const Node* node = nullptr;
  std::string_view group;
  std::string_view version;
  std::string_view kind;
  /// From `metadata`, or for a reference from the map itself.
  std::string_view name;
  std::string_view name_space;
  /// It only names an object, as `infrastructureRef` or a resource selector does.
  bool is_reference = false;
  /// No variable or template has a part in its `apiVersion`.
  bool has_literal_version = true;
  /// The nearest manifest around it, if any.
  const Node* holder = nullptr;

  bool is(std::string_view in_group, std::string_view of_kind) const {
    return !is_reference && group == in_group && kind == of_kind;
  }
};

/// In the order of the text, once for every route through aliases.
std::vector<Object> find_objects(const Source& source);

}  // namespace migrate
