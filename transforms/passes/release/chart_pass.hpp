#pragma once

#include <functional>
#include <string_view>
#include <vector>

#include "transforms/catalog/params.hpp"
#include "transforms/passes/registry.hpp"

namespace migrate {

/// One layer of a chart's values, seen with the layers that are installed along with it.
struct Layer {
  const Values* values = nullptr;
  std::vector<const ChartRelease*> releases;

  /// Whether another layer of one of its releases sets the path.
  bool is_set_elsewhere(std::string_view path) const;
  /// Why it cannot be rewritten as a tree, or "".
  std::string_view obstacle() const;
};

/// The users' layers of a chart's values, those that another chart reads too included.
std::vector<Layer> layers_of(const Index& index, std::string_view chart);

/// What all passes over Helm charts share: every file that leads to a known chart is wanted.
class ChartPass : public Pass {
 public:
  explicit ChartPass(const Selection& selection) : selection_(&selection) {}

  void add_search_terms(SearchTerms& terms) const override;

 protected:
  const Selection& selection() const { return *selection_; }

 private:
  const Selection* selection_;
};

/// A pass whose rules each look at one layer at a time. A `Check` is made from its rule, names its
/// `chart`, and has `run(layer, report)`.
template <typename Check>
class LayerPass : public ChartPass {
 public:
  LayerPass(const Rules& rules, const Selection& selection) : ChartPass(selection) {
    for (const Rule* rule : rules) checks_.emplace_back(*rule);
  }

  void finish(const Index& index, DiagnosticSink& report) override {
    for (const Check& check : checks_) {
      for (const Layer& layer : layers_of(index, check.chart)) check.run(layer, report);
    }
  }

 private:
  std::vector<Check> checks_;
};

Shape chart_stop_shape();
Shape chart_option_shape();
Shape chart_copy_shape();
Shape chart_value_shape();
Shape chart_default_shape();
Shape chart_image_shape();
Shape large_crd_shape();

}  // namespace migrate
