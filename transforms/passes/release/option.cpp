// Shape `chart-option`: an option of Helm's that an upgrade of some charts does not survive.
#include <fmt/format.h>

#include "transforms/passes/release/chart_pass.hpp"

namespace migrate {
namespace {

class ChartOptionPass : public ChartPass {
 public:
  ChartOptionPass(const Rules& rules, const Selection& selection) : ChartPass(selection) {
    for (const Rule* rule : rules) {
      const Params params(*rule->with, {"option", "charts", "message"});
      params.required("option");
      const auto option = params.choice("option", {"reuse-values", "skip-crds"}) == 0
                              ? &ChartRelease::reuse_values
                              : &ChartRelease::crd_policy;
      for (const Node& entry : params.required("charts")) {
        const Params chart(entry, {"name", "first", "last"});
        const bool is_ahead = selection.to(rule->product) < chart.version("first");
        if (is_ahead || selection.from(rule->product) >= chart.version("last")) continue;
        rows_.push_back({rule, chart.text("name"), option, params.text("message")});
      }
    }
  }

  void finish(const Index& index, DiagnosticSink& report) override {
    for (const IndexedFile* file : index.files()) {
      for (const ChartRelease& release : file->releases) {
        for (const Row& row : rows_) {
          if (release.chart != row.chart || release.*row.option == nullptr) continue;
          report.manual(*row.rule, locate(*(release.*row.option)), row.message);
        }
      }
    }
  }

 private:
  struct Row {
    const Rule* rule;
    std::string_view chart;
    const Node* ChartRelease::*option;
    std::string_view message;
  };

  std::vector<Row> rows_;
};

}  // namespace

Shape chart_option_shape() { return {"chart-option", make_pass<ChartOptionPass>}; }

}  // namespace migrate
