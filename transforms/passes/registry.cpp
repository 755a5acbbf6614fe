#include "transforms/passes/registry.hpp"

#include <algorithm>
#include <array>
#include <iterator>
#include <string>
#include <utility>

#include "transforms/core/text.hpp"
#include "transforms/passes/checks/checks.hpp"
#include "transforms/passes/command_line/pass.hpp"
#include "transforms/passes/conversion/checks.hpp"
#include "transforms/passes/conversion/conversion.hpp"
#include "transforms/passes/fields/fields.hpp"
#include "transforms/passes/go/passes.hpp"
#include "transforms/passes/metric/pass.hpp"
#include "transforms/passes/pin/pass.hpp"
#include "transforms/passes/pin/raise.hpp"
#include "transforms/passes/readers/pass.hpp"
#include "transforms/passes/release/checks.hpp"
#include "transforms/passes/word/word_pass.hpp"

namespace migrate {
namespace {

class CheckPass : public Pass {
 public:
  explicit CheckPass(std::vector<Check> checks) : checks_(std::move(checks)) {}

  void add_search_terms(SearchTerms& terms) const override {
    for (const Check& check : checks_) {
      std::ranges::copy(check.terms.triggers, std::back_inserter(terms.triggers));
      std::ranges::copy(check.terms.file_names, std::back_inserter(terms.file_names));
      std::ranges::copy(check.terms.mentions, std::back_inserter(terms.mentions));
    }
  }

  void load_dependencies(Index& index) override {
    for (const Check& check : checks_) {
      if (check.load_dependencies) check.load_dependencies(index);
    }
  }

  void finish(const Index& index, DiagnosticSink& report) override {
    for (const Check& check : checks_) check.run(index, report);
  }

 private:
  std::vector<Check> checks_;
};

template <Check (*read)(const Rule&, const Selection&)>
std::unique_ptr<Pass> make_checks(const Rules& rules, const Selection& selection) {
  std::vector<Check> checks;
  for (const Rule* rule : rules) checks.push_back(read(*rule, selection));
  return std::make_unique<CheckPass>(std::move(checks));
}

/// A kind of rule, as the catalog's `shape` names it.
struct Shape {
  std::string_view name;
  std::unique_ptr<Pass> (*make)(const Rules& rules, const Selection& selection);
};

/// By the folder that holds each. Neighbours that name the same pass share one.
constexpr std::array kShapes = {
    // command_line/, fields/, word/, pin/
    Shape{kCommandLineShape, make_pass<CommandLinePass>},
    Shape{"fields", make_pass<FieldsPass>},
    Shape{"word", make_pass<WordPass>},
    Shape{"old-pin", make_pass<OldPinPass>},
    // conversion/
    Shape{"conversion", make_pass<ConversionPass>},
    Shape{"provider-bundle", make_checks<check_provider_bundle>},
    Shape{"unknown-kind", make_checks<check_unknown_kind>},
    Shape{"version-variable", make_checks<check_version_variable>},
    // readers/
    Shape{"reader", readers::make_reader_pass},
    // release/
    Shape{"chart-stop", make_checks<check_chart_stop>},
    Shape{"chart-option", make_checks<check_chart_option>},
    Shape{"chart-copy", make_checks<check_chart_copy>},
    Shape{"installer-upgrade", make_checks<check_installer_upgrade>},
    Shape{"chart-value", make_checks<check_chart_value>},
    Shape{"chart-default", make_checks<check_chart_default>},
    Shape{"chart-image", make_checks<check_chart_image>},
    // metric/
    Shape{"rename-metric-label", make_pass<MetricPass>},
    Shape{"map-metric-value", make_pass<MetricPass>},
    Shape{"report-metric-use", make_pass<MetricPass>},
    // go/
    Shape{kGoUpgradeShape, go::make_upgrade_pass},
    Shape{"go-use", go::make_use_pass},
    Shape{"go-rbac-marker", go::make_marker_pass},
    Shape{"go-test-fixtures", make_checks<go::check_test_fixtures>},
    Shape{"provider-check", go::make_provider_pass},
    // checks/
    Shape{"large-crd", make_checks<check_large_crd>},
    Shape{"old-url", make_checks<check_old_url>},
    Shape{"selector-namespace", make_checks<check_selector_namespace>},
    Shape{"spread", make_checks<check_spread>},
    Shape{"override-order", make_checks<check_override_order>},
    Shape{"lua-call", make_checks<check_lua_call>},
    Shape{"webhooks", make_checks<check_webhooks>},
    Shape{"role", make_checks<check_role>},
    Shape{"crd-copy", make_checks<check_crd_copy>},
    Shape{"crd-bundle", make_checks<check_crd_bundle>},
    // pin/. It comes last, because it leaves alone the pins that other rules raise.
    Shape{kPinsShape, make_pass<RaisePinsPass>},
};

}  // namespace

std::vector<std::unique_ptr<Pass>> make_passes(const Rules& rules, const Selection& selection) {
  std::vector<std::unique_ptr<Pass>> passes;
  std::vector<std::string> names;
  Rules of_pass;
  for (const auto* shape = kShapes.begin(); shape != kShapes.end(); ++shape) {
    names.emplace_back(shape->name);
    std::ranges::copy(with_shape(rules, shape->name), std::back_inserter(of_pass));
    const bool is_last = shape + 1 == kShapes.end() || (shape + 1)->make != shape->make;
    if (is_last && !of_pass.empty())
      passes.push_back(shape->make(std::exchange(of_pass, {}), selection));
  }
  for (const Rule* rule : rules) {
    if (rule->shape != kBuiltIn && !has(names, rule->shape))
      throw CatalogError((*rule->entry)["shape"], unknown_name("shape", rule->shape, names));
  }
  return passes;
}

void check_user_rules(const Selection& selection) {
  Rules own;
  for (const Rule& rule : selection.catalog().rules()) {
    if (!rule.is_built_in) own.push_back(&rule);
  }
  make_passes(own, selection);
}

}  // namespace migrate
