#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string_view>
#include <vector>

#include "transforms/model/value_test.hpp"
#include "transforms/passes/fields/field_finder.hpp"

namespace migrate {

/// The nodes that a name such as `cluster` stands for, seen from the object at hand.
using Relatives = std::function<std::vector<const Node*>(std::string_view name)>;

/// What a condition can ask beyond the fields at hand.
struct Surroundings {
  const Relatives& relatives;
  /// Whether the tree is a patch, and what it is laid over may have this field.
  std::function<bool(const FieldPath&)> base_may_have;
  /// A node that stands for content which cannot be seen, and so is not empty.
  const Node* unseen = nullptr;
  /// Where a template's branches each write a field, all of them have to pass.
  bool in_every_branch = false;
};

/// A step's `when` or `unless`: paths, each with a test that some value there must pass.
class Condition {
 public:
  /// The missing node gives a condition without tests. Throws CatalogError.
  explicit Condition(const Node& map);

  /// Whether it tests that something is not there.
  bool asks_for_absence() const;
  bool empty() const { return tests_.empty(); }
  /// The fields that it looks at.
  std::vector<const Node*> subjects(const Node& scope, const FieldFinder& finder) const;
  bool holds(const Node& scope, const FieldFinder& finder, const Surroundings& around) const;

 private:
  struct Test {
    /// `Value` needs a value that is written out; `Text` also looks at a template's text.
    enum class Subject : std::uint8_t {
      Value,
      Text,
      Exists,
      Empty,
      IsString,
      Equals,
      Differs,
      Several,
      Unique,
      Conditional,
      InBase
    };

    std::vector<FieldPath> paths;
    Subject subject = Subject::Value;
    ValueTest value;
    bool wanted = true;
    /// For `Equals` and `Differs`: each is the name of a relative, and a dotted path in it.
    std::vector<std::string_view> others;
  };

  static Test read_test(const Node& entry);
  static bool passes(const Test& test, const Node& node, const Draft& draft,
                     const Relatives& relatives);

  std::vector<Test> tests_;
};

/// Null, `""`, `{}` or `[]`, with nothing that a template adds.
bool is_empty_value(const Node& node, const Draft& draft);

}  // namespace migrate
