#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "transforms/edit/draft.hpp"

namespace migrate {

/// A path into an object as a patch writes it: `/spec/a/0`, `spec.a.[name=x]` or `spec/a[]`.
struct Pointer {
  struct Step {
    /// As written, without the separator.
    std::string text;
    /// It follows the step before without a separator, as the `[0]` of `a[0]`.
    bool is_attached = false;

    bool is_item() const;
    friend bool operator==(const Step&, const Step&) = default;
  };

  std::vector<Step> steps;
  char separator = '/';
  bool is_rooted = false;

  static Pointer parse(std::string_view text);
  std::string text() const;
  Pointer parent() const;
  /// The node that it leads to, or the missing node. Any index into a list means its first item
  /// unless it is a number.
  const Node& follow(const Node& root, const Draft& draft) const;
};

}  // namespace migrate
