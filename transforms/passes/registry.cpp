#include "transforms/passes/registry.hpp"

#include <algorithm>
#include <iterator>

#include "transforms/catalog/params.hpp"
#include "transforms/core/text.hpp"

namespace migrate {

std::vector<std::unique_ptr<Pass>> make_passes(const Rules& rules, const Selection& selection) {
  std::vector<std::unique_ptr<Pass>> passes;
  std::vector<std::string> names;
  for (const auto& family : {flag_shapes, chart_shapes, pin_shapes, object_shapes, policy_shapes,
                             conversion_shapes, metric_shapes, go_shapes, text_shapes}) {
    for (const Shape& shape : family()) {
      names.emplace_back(shape.name);
      Rules of_shape;
      std::copy_if(rules.begin(), rules.end(), std::back_inserter(of_shape),
                   [&](const Rule* rule) { return rule->shape == shape.name; });
      if (!of_shape.empty()) passes.push_back(shape.make(of_shape, selection));
    }
  }
  for (const Rule* rule : rules) {
    if (rule->shape != kBuiltIn && !has(names, rule->shape)) {
      throw CatalogError((*rule->entry)["shape"], unknown_name("shape", rule->shape, names));
    }
  }
  return passes;
}

}  // namespace migrate
