#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "transforms/model/field_path.hpp"
#include "transforms/views/files/setting.hpp"

namespace migrate {

/// Among `other_charts`: nothing binds the layer, but a release that cannot be followed may read
/// it.
constexpr std::string_view kUnknownChart = "(unknown)";

/// One layer of a Helm chart's values, or of an installer's settings: a tree, or a run of
/// `--set`-style assignments.
struct Values {
  /// The chart's name, or "" when nothing tells or several charts read this layer.
  std::string chart;
  /// The map that holds the chart's top-level keys. Null for assignments.
  const Node* tree = nullptr;
  /// Settings whose names are dotted paths or, in a JSON patch, pointers.
  std::vector<Setting> assignments;
  /// The keys that an assignment's name starts with before the chart's own, such as the alias of a
  /// dependency.
  std::vector<std::string> prefix;
  /// The charts that all read this layer, when an edit for one could be wrong for another.
  std::vector<std::string> other_charts;
  /// The `values.yaml` of a copy of the chart, which belongs with the copy's templates.
  bool is_defaults = false;
  /// The keys of `tree` match in any case.
  bool any_case = false;

  /// The value at a dotted path. A list or map has a `value_node` that is one.
  std::vector<Setting> find(std::string_view path) const;
  /// The entries of the map at a dotted path, each named by its last key alone.
  std::vector<Setting> entries(std::string_view path) const;
  /// The first place that sets anything at or below a dotted path, or null.
  const Node* first_within(std::string_view path) const;
  bool sets(std::string_view path) const { return first_within(path) != nullptr; }
  /// Whether it deletes a map around the dotted path, or replaces that map instead of merging.
  bool discards(std::string_view path) const;
  /// Why it cannot be edited for any one chart, or "".
  std::string_view obstacle() const;
  /// What the dependency with this name or alias receives.
  Values below(std::string_view key) const;
  /// A node in the layer, which tells its file. Null for an empty layer.
  const Node* anchor() const;
};

/// The path that an assignment or an operation names.
FieldPath assigned_path(const Setting& assignment);

}  // namespace migrate
