#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "transforms/syntax/tree/node.hpp"

namespace migrate {

/// A value as the patches so far have left it. Children are copied from the text when first needed.
class BuiltValue {
 public:
  BuiltValue(const Node& written, std::string_view with_key) : node(&written), key(with_key) {}

  std::vector<BuiltValue>& children();
  /// Null if the map has no such entry.
  BuiltValue* find(std::string_view name);
  /// The text of a map's entry, or "".
  std::string_view text_of(std::string_view name);
  /// The items that a path's key picks: by position, as `*` or `[]`, or as `[name=value]`.
  std::vector<BuiltValue*> pick(std::string_view step);
  /// Gives a map this entry, in place of one that it has.
  BuiltValue& put(const Node& value, std::string_view name);
  void erase(std::string_view name);
  /// The JSON text before and after `part`, with each entry on a line of its own.
  std::pair<std::string, std::string> json_around(const BuiltValue& part);

  /// Where it was last written whole. The missing node stands for a value that is not in the
  /// repository.
  const Node* node;
  std::string key;
  /// For a list, its place among the trace's lists, once a step has used it.
  std::optional<std::size_t> history;

 private:
  std::vector<BuiltValue> children_;
  bool is_expanded_ = false;
};

}  // namespace migrate
