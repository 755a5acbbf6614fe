#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "transforms/model/field_path.hpp"
#include "transforms/passes/conversion/table.hpp"
#include "transforms/passes/fields/step_run.hpp"
#include "transforms/views/builds/patch.hpp"

namespace migrate {

/// Two values of `new_form`, for maps that become lists.
constexpr std::string_view kArgumentList =
    "a list of items with a name and a value, sorted by name";
constexpr std::string_view kNamedList = "a list of named items";

/// What a conversion makes of a path into an object.
struct PathTranslation {
  FieldPath path;
  /// Why no path says the same, or "".
  std::string problem;
  /// What the field holds now if that is another kind of value, such as "a number of seconds"; or
  /// "".
  std::string_view new_form;
  /// The field has no successor.
  bool is_gone = false;
  /// Within an operation's value.
  Edits edits;
  Interned risk;
};

/// Translates an operation's path and value, as `draft` has them.
PathTranslation translate_operation(const Operation& operation, const Conversion& conversion,
                                    StepRun::Settings settings, const Draft& draft);

enum class PathUse : std::uint8_t { Read, Write };

PathTranslation translate_path(const Conversion& conversion, const FieldPath& path,
                               PathUse use = PathUse::Write);

/// Follows a path through each of the table's conversions of a kind. An empty group or version
/// matches any.
PathTranslation translate_path(const ConversionTable& table, ApiVersion from, std::string_view kind,
                               FieldPath path, PathUse use = PathUse::Write);

}  // namespace migrate
