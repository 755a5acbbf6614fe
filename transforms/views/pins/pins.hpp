#pragma once

#include <optional>
#include <string>
#include <vector>

#include "transforms/core/version.hpp"
#include "transforms/syntax/source.hpp"

namespace migrate {

class Index;

/// A version of Karmada or Cluster API that the repository names.
struct Pin {
  std::string product;
  /// What is pinned, such as "chart karmada-operator" or "image karmada-agent".
  std::string what;
  /// As written. It may be a range.
  std::string text;
  /// Empty for a range or a variable.
  std::optional<Version> version;
  Location where;
};

/// The pins in selected files, in path order.
std::vector<Pin> find_pins(const Index& index);

/// The oldest pinned release of `product`, if all its exact pins lie in one minor release.
std::optional<Version> agreed_release(const std::vector<Pin>& pins, std::string_view product);

}  // namespace migrate
