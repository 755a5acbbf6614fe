#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string_view>
#include <vector>

#include "transforms/passes/fields/field_path.hpp"

namespace migrate {

/// The nodes that a name such as `cluster` stands for, seen from the object at hand.
using Relatives = std::function<std::vector<const Node*>(std::string_view name)>;

/// A step's `when` or `unless`: paths, each with a test that some value there must pass.
class Condition {
 public:
  /// The missing node gives a condition without tests. Throws CatalogError.
  explicit Condition(const Node& map);

  /// Whether it tests that something is not there.
  bool asks_for_absence() const;
  bool empty() const { return tests_.empty(); }
  bool holds(const Node& scope, const FieldFinder& finder, const Relatives& relatives) const;

 private:
  enum class Check : std::uint8_t {
    Is,
    IsNot,
    Exists,
    Empty,
    Matches,
    Longer,
    Equals,
    Differs,
    Contains,
    String,
    Name
  };

  struct Test {
    std::vector<FieldPath> paths;
    Check check = Check::Is;
    std::vector<std::string_view> values;
    bool wanted = true;
    std::size_t size = 0;
  };

  static Test read_test(const Node& entry);
  static bool passes(const Test& test, const Node& node, const Draft& draft,
                     const Relatives& relatives);

  std::vector<Test> tests_;
};

/// Null, `""`, `{}` or `[]`, with nothing that a template adds.
bool is_empty_value(const Node& node, const Draft& draft);

}  // namespace migrate
