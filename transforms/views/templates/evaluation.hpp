#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "transforms/syntax/tree/node.hpp"

namespace migrate {

/// What some code in a chart's template is taken to give.
struct TemplateValue {
  /// What it prints. A part that is not known stays an action.
  std::string text;
  /// The value in the chart's files that it is or, failing that, the last that went into it.
  const Node* origin = &Node::missing();
  /// It is `origin` itself.
  bool is_unchanged = false;
  bool is_known = false;

  static TemplateValue of(const Node& node) {
    return {std::string(node.text()), &node, true, true};
  }
  bool is_empty() const { return !is_known || (text.empty() && origin->size() == 0); }
};

/// What the code at some place of a template can name.
struct TemplateScope {
  /// Documents, of which the first that has a value gives it.
  std::vector<const Node*> values;
  /// The variables, and the dot as "".
  std::map<std::string_view, TemplateValue> names;
};

/// Works out `default`, `printf`, `join` and the like. Any other function is taken to pass its
/// argument on, so the result is good for a report and never for an edit.
TemplateValue evaluate(std::string_view pipeline, const TemplateScope& scope);

}  // namespace migrate
