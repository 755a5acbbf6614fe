// Shape `old-pin`: reports a pinned version that is below some release.
#include <algorithm>

#include "transforms/catalog/params.hpp"
#include "transforms/core/text.hpp"
#include "transforms/core/version_range.hpp"
#include "transforms/passes/pin/shapes.hpp"
#include "transforms/views/pins/places.hpp"

namespace migrate {
namespace {

struct PinCheck {
  const Rule* rule;
  PinPlaces places;
  /// Only pins of this thing count, or all for "".
  std::string_view what;
  Version below;
  std::string_view message;
  bool is_note;

  void run(const IndexedFile& file, DiagnosticSink& report) const {
    for (const Pin& pin : places.find_in(file)) {
      if (!pin.lowest || (!what.empty() && pin.what != what)) continue;
      if (VersionRange::parse(pin.text)->reaches(below)) continue;
      report.diagnostics.push_back({rule, is_note ? Level::Note : Level::Manual, pin.where,
                                    replace_all(message, "{version}", pin.text), is_note});
    }
  }
};

class OldPinPass : public Pass {
 public:
  OldPinPass(const Rules& rules, const Selection& selection) : catalog_(&selection.catalog()) {
    for (const Rule* rule : rules) {
      const Params params(*rule->with, {"trigger", "what", "places", "below", "message", "level"});
      const std::vector<const Node*> places = params.has("places")
                                                  ? std::vector{&params.list("places")}
                                                  : selection.catalog().tables("pins");
      checks_.push_back({rule, PinPlaces(places), params.text_or("what", ""),
                         params.version("below"), params.text("message"),
                         params.choice("level", {"manual", "note"}) == 1});
      triggers_.emplace_back(params.text("trigger"));
    }
    trigger_set_ = WordSet(triggers_);
  }

  void add_search_terms(SearchTerms& terms) const override {
    std::ranges::copy(triggers_, std::back_inserter(terms.triggers));
    // All pins are wanted, since the summary of a run names them.
    const auto [words, names] = pin_vocabulary(*catalog_);
    std::ranges::copy(words, std::back_inserter(terms.triggers));
    std::ranges::copy(names, std::back_inserter(terms.file_names));
  }

  void visit(const IndexedFile& file, const Index& /*index*/,
             DiagnosticSink& report) const override {
    if (file.values.empty() && !trigger_set_.occurs_in(file.source.text())) return;
    const std::string text = lowercase(file.source.text());
    for (std::size_t i = 0; i < checks_.size(); ++i) {
      if (!file.values.empty() || contains(text, triggers_[i])) checks_[i].run(file, report);
    }
  }

 private:
  const Catalog* catalog_;
  std::vector<PinCheck> checks_;
  /// One for each check.
  std::vector<std::string> triggers_;
  WordSet trigger_set_{std::vector<std::string>{}};
};

}  // namespace

Shape old_pin_shape() { return {"old-pin", make_pass<OldPinPass>}; }

}  // namespace migrate
