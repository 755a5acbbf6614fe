#pragma once

#include <string_view>
#include <vector>

#include "transforms/catalog/catalog.hpp"
#include "transforms/views/index.hpp"

namespace migrate::go {

/// The catalog's `provider-contract` table: how a provider declares what it supports.
struct Contract {
  explicit Contract(const Catalog& catalog);

  const Product* product;
  /// The Go module that providers build on.
  std::string_view module;
  /// A contract label is this, then a contract.
  std::string_view label_prefix;
  std::string_view metadata_group;
  std::vector<std::string_view> old;
  /// The first is the one to adopt.
  std::vector<std::string_view> current;
  /// Globs over the import paths of the old contracts.
  std::vector<std::string_view> old_packages;
};

/// What shows that a repository is still written for an old contract.
struct ProviderStatus {
  ProviderStatus(const Contract& contract, const Index& index);

  /// In each set of contract labels that lacks a current one, the newest label.
  std::vector<const Node*> old_labels;
  /// Each `releaseSeries` that lacks a current contract.
  std::vector<const Node*> old_series;
  /// The oldest contract that its Go code imports or its go.mod requires, up to the first release
  /// of the current one; or "".
  std::string_view built_on;

  bool is_old_provider() const { return !old_labels.empty() || !old_series.empty(); }
  bool is_behind() const { return is_old_provider() || !built_on.empty(); }
};

}  // namespace migrate::go
