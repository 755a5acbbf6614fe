// Shape `chart-value`: reports a value, however it is given.
#include <algorithm>

#include "transforms/core/text.hpp"
#include "transforms/passes/release/chart_pass.hpp"

namespace migrate {
namespace {

struct ValueCheck {
  const Rule* rule = nullptr;
  std::string_view chart;
  std::vector<std::string_view> paths;
  std::vector<std::string_view> matches;
  std::vector<std::string_view> except;
  std::vector<std::string_view> unless_set;
  std::string_view message;
  bool is_note = false;

  explicit ValueCheck(const Rule& of_rule) : rule(&of_rule) {
    const Params params(*rule->with,
                        {"chart", "paths", "matches", "except", "unless-set", "message", "level"});
    chart = params.text("chart");
    params.required("paths");
    paths = params.texts("paths");
    matches = params.texts("matches");
    except = params.texts("except");
    unless_set = params.texts("unless-set");
    message = params.text("message");
    is_note = params.choice("level", {"manual", "note"}) == 1;
  }

  bool is_met_by(const Setting& setting) const {
    const std::string_view value = setting.value();
    return setting.is_literal() && (matches.empty() || any_glob_matches(matches, value)) &&
           !any_glob_matches(except, value);
  }

  bool is_excused(const Layer& layer, std::string_view path) const {
    return std::ranges::any_of(unless_set, [&](std::string_view excuse) {
      const std::string_view parent =
          excuse.starts_with('.') ? path.substr(0, path.rfind('.')) : "";
      const std::string whole = std::string(parent) + std::string(excuse);
      return layer.values->sets(whole) || layer.is_set_elsewhere(whole);
    });
  }

  void run(const Layer& layer, DiagnosticSink& report) const {
    for (const std::string_view path : paths) {
      for (const Setting& setting : layer.values->find(path)) {
        if (!is_met_by(setting) || is_excused(layer, path)) continue;
        report.diagnostics.push_back({rule, is_note ? Level::Note : Level::Manual, setting.where(),
                                      replace_all(message, "{path}", path), is_note});
      }
    }
  }
};

}  // namespace

Shape chart_value_shape() { return {"chart-value", make_pass<LayerPass<ValueCheck>>}; }

}  // namespace migrate
