#pragma once

#include <optional>
#include <string>
#include <vector>

#include "transforms/core/version.hpp"
#include "transforms/syntax/tree/source.hpp"

namespace migrate {

class Catalog;
class Index;

/// A version of Karmada or Cluster API that the repository names.
struct Pin {
  std::string product;
  /// What is pinned, such as "chart karmada-operator" or "image karmada-agent".
  std::string what;
  /// As written. It may be a range, or "" for a chart that is installed without a version.
  std::string text;
  /// Empty for a range or a variable.
  std::optional<Version> version;
  Location where;
  /// The oldest release that it allows, where that says anything.
  std::optional<Version> lowest;
};

/// Every file with a pin, or that leads to one, holds one of the words or has one of the names.
struct PinVocabulary {
  std::vector<std::string> words;
  std::vector<std::string> file_names;
};
PinVocabulary pin_vocabulary(const Catalog& catalog);

/// The pins in selected files, in path order.
std::vector<Pin> find_pins(const Index& index);

/// The oldest pinned release of `product`, if all its exact pins lie in one minor release.
std::optional<Version> agreed_release(const std::vector<Pin>& pins, std::string_view product);

}  // namespace migrate
