#include "transforms/passes/metric/pass.hpp"

#include <utility>

namespace migrate {

MetricPass::MetricPass(const Rules& rules, const Selection& selection) {
  for (const auto& [name, make] : {std::pair{"rename-metric-label", &rename_metric_label},
                                   {"map-metric-value", &map_metric_value},
                                   {"report-metric-use", &report_metric_use}}) {
    const Rules of_shape = with_shape(rules, name);
    if (!of_shape.empty()) shapes_.emplace_back(make(of_shape, selection))->add_words(words_);
  }
}

void MetricPass::add_search_terms(SearchTerms& terms) const {
  terms.triggers.insert(terms.triggers.end(), words_.begin(), words_.end());
  for (const auto& shape : shapes_) shape->add_mentions(terms);
}

void MetricPass::load_dependencies(Index& index) {
  queries_.read(index, WordSet(words_));
  for (const auto& shape : shapes_) shape->load_dependencies(index, queries_);
}

void MetricPass::finish(const Index& index, DiagnosticSink& report) {
  queries_.mark_understood(WordSet(words_), report);
  for (const auto& shape : shapes_) shape->run(queries_, index, report);
}

}  // namespace migrate
