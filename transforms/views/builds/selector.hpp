#pragma once

#include <string_view>
#include <vector>

#include "transforms/views/files/object.hpp"

namespace migrate {

/// What a patch's target, or a merge patch's own header, asks for. Empty fields match anything.
struct Selector {
  std::string_view group;
  std::string_view version;
  std::string_view kind;
  std::string_view name;
  std::string_view labels;

  /// Reads `group` and `version`, or `apiVersion`, and the name beside them or in `metadata`.
  static Selector read(const Node& map);

  /// The version is not compared: a patch that names another one is still meant for the object.
  /// With `renamed`, prefixes and suffixes may have been added to the objects' names.
  std::vector<const Object*> select(const std::vector<const Object*>& objects, bool renamed) const;
};

/// Whether a selector's field is a regular expression rather than a name.
bool is_pattern(std::string_view field);

/// Understands `.*` and `|`. Any other pattern may match, which is the safe answer.
bool field_matches(std::string_view field, std::string_view value);

}  // namespace migrate
