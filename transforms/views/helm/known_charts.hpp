#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "transforms/catalog/catalog.hpp"
#include "transforms/views/helm/values.hpp"

namespace migrate {

/// A chart that the catalog's table `charts` describes.
struct KnownChart {
  std::string_view name;
  std::string_view product;
  /// Paths that only its values have. `a+b` means both.
  std::vector<std::string_view> marks;
  /// Maps the path of an image's repository to the last part of that image's name.
  const Node* images = nullptr;
  /// Text in the `Chart.yaml` or a template that identifies a copy of the chart.
  std::vector<std::string_view> copy_marks;
  /// What the API groups of the product's CRDs end in, or "".
  std::string_view domain;

  bool has_image(const Values& values) const;
  bool has_mark(const Values& values) const;
};

class KnownCharts {
 public:
  explicit KnownCharts(const Catalog& catalog);

  const std::vector<KnownChart>& all() const { return charts_; }
  const KnownChart* find(std::string_view name) const;
  /// The chart that the values belong to, going by what they hold.
  const KnownChart* recognise(const Values& values) const;
  /// Recognised values hold one of these.
  std::vector<std::string> words() const;
  /// Those and the charts' names: every file that leads to a known chart holds one.
  std::vector<std::string> triggers() const;
  /// Recognised values hold one of these top-level keys.
  const std::vector<std::string_view>& telling_keys() const { return telling_keys_; }

 private:
  std::vector<KnownChart> charts_;
  std::vector<std::string_view> telling_keys_;
};

}  // namespace migrate
