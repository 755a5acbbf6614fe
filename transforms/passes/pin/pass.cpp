#include "transforms/passes/pin/pass.hpp"

#include <algorithm>
#include <iterator>

#include "transforms/core/text.hpp"
#include "transforms/core/version_range.hpp"
#include "transforms/views/index.hpp"

namespace migrate {

OldPinPass::OldPinPass(const Rules& rules, const Selection& selection)
    : raises_pins_(selection.options().pins) {
  std::vector<std::string> triggers;
  for (const Rule* rule : rules) {
    const Params params(*rule->with, {"trigger", "what", "places", "below", "message", "level"});
    const std::vector<const Node*> places = params.has("places")
                                                ? std::vector{&params.list("places")}
                                                : selection.catalog().tables("pins");
    rules_.push_back({rule, PinPlaces(places), params.text_or("what", ""), params.version("below"),
                      params.text("message"), read_level(params), params.text("trigger")});
    triggers.emplace_back(rules_.back().trigger);
  }
  triggers_ = WordSet(std::move(triggers));
}

void OldPinPass::add_search_terms(SearchTerms& terms) const {
  std::ranges::copy(triggers_.words(), std::back_inserter(terms.triggers));
}

void OldPinPass::visit(const IndexedFile& file, const Index& index, DiagnosticSink& report) const {
  std::vector<bool> is_triggered(rules_.size(), !index.helm().values.in(file).empty());
  for (const WordSet::Match& match : triggers_.find_all(file.source.text()))
    is_triggered[match.word] = true;
  for (std::size_t i = 0; i < rules_.size(); ++i) {
    const PinRule& old = rules_[i];
    for (const Pin& pin :
         is_triggered[i] ? old.places.find_in(file, index.helm()) : std::vector<Pin>{}) {
      if (!pin.lowest || (!old.what.empty() && pin.what != old.what) ||
          VersionRange::parse(pin.text)->reaches(old.below))
        continue;
      // The rule that raises the product's pins either mends this one or says why it cannot.
      if (raises_pins_ && !pin.product.empty()) continue;
      report.at_level(old.level, *old.rule, pin.where,
                      replace_all(old.message, "{version}", pin.text));
    }
  }
}

}  // namespace migrate
