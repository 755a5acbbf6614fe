#include <algorithm>
#include <string>

#include "transforms/core/text.hpp"
#include "transforms/model/value_test.hpp"
#include "transforms/passes/release/checks.hpp"
#include "transforms/views/helm/layers.hpp"
#include "transforms/views/index.hpp"

namespace migrate {
namespace {

/// `other` is a path or, starting with a dot, a sibling of `path`.
bool is_set(const Layer& layer, std::string_view other, std::string_view path) {
  const std::string whole =
      std::string(other.starts_with('.') ? path.substr(0, path.rfind('.')) : "").append(other);
  return layer.values->sets(whole) || layer.is_set_elsewhere(whole);
}

}  // namespace

Check check_chart_value(const Rule& rule, const Selection& /*selection*/) {
  const Params with(*rule.with,
                    {"chart", "paths", "matches", "except", "unless-set", "message", "level"});
  with.required("paths");
  ValueTest test;
  test.add(ValueTest::Check::Matches, with, "matches");
  test.add(ValueTest::Check::MatchesNone, with, "except");
  const auto run = [&rule, test, chart = with.text("chart"), paths = with.texts("paths"),
                    unless_set = with.texts("unless-set"), message = with.text("message"),
                    level = read_level(with)](const Index& index, DiagnosticSink& report) {
    for (const Layer& layer : layers_of(index.helm(), chart)) {
      for (const std::string_view path : paths) {
        if (std::ranges::any_of(unless_set,
                                [&](auto other) { return is_set(layer, other, path); }) ||
            layer.is_overridden(path))
          continue;
        for (const Setting& setting : layer.values->find(path)) {
          if (setting.is_literal() && test.accepts(setting.value()))
            report.at_level(level, rule, setting.where(), replace_all(message, "{path}", path));
        }
      }
    }
  };
  return {SearchTerms{}, run};
}

}  // namespace migrate
