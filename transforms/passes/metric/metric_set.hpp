#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "transforms/catalog/params.hpp"
#include "transforms/syntax/promql/pattern.hpp"

namespace migrate {

/// The metrics that a rule is about.
class MetricSet {
 public:
  /// Reads `metrics`, `histograms` and `prefix`. A name may end in `*`.
  explicit MetricSet(const Params& with);

  bool includes(std::string_view name) const;
  /// Whether the name is included only thanks to the prefix that documentation adds by mistake.
  bool is_prefixed(std::string_view name) const;
  bool may_match(const promql::Pattern& pattern) const;
  /// Whether any text, parsed or not, names one of them.
  bool is_named_in(std::string_view text) const;

  /// One of these stands in every text that names a metric of the set.
  std::vector<std::string> words() const;
  /// Every spelling of the metrics that are given in full.
  std::vector<std::string> spellings() const;

 private:
  bool lists(std::string_view name) const;

  std::vector<std::string> names_;
  std::vector<std::string> families_;
  std::string_view prefix_;
};

/// The runs of `text` that could be metric names.
std::vector<std::string_view> metric_words(std::string_view text);

/// The names that a selector without one known metric can stand for.
promql::Pattern name_pattern(const promql::Term& selector);

/// Whose series a selector asks for, going by matchers such as `job`.
enum class JobFilter : std::uint8_t { Anyone, Product, Others };
JobFilter job_filter_of(const promql::Term& selector, std::string_view product);

}  // namespace migrate
