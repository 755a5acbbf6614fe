// Shape `chart-stop`: a chart that must be deployed at one release before it goes on to the next.
#include <fmt/format.h>

#include "transforms/core/version_range.hpp"
#include "transforms/passes/release/chart_pass.hpp"

namespace migrate {
namespace {

class ChartStopPass : public ChartPass {
 public:
  ChartStopPass(const Rules& rules, const Selection& selection) : ChartPass(selection) {
    for (const Rule* rule : rules) {
      const Params params(*rule->with, {"chart", "through"});
      rows_.push_back({rule, params.text("chart"), params.version("through")});
    }
  }

  void finish(const Index& index, DiagnosticSink& report) override {
    for (const IndexedFile* file : index.files()) {
      for (const ChartRelease& release : file->releases) {
        for (const Row& row : rows_) {
          if (release.chart == row.chart) check(row, release, report);
        }
      }
    }
  }

 private:
  struct Row {
    const Rule* rule;
    std::string_view chart;
    Version through;
  };

  void check(const Row& row, const ChartRelease& release, DiagnosticSink& report) const {
    const Rule& rule = *row.rule;
    const auto& [text, where] = release.version;
    if (release.role == ChartRelease::Role::Copy ||
        (text.empty() && release.is_versioned_elsewhere))
      return;
    const std::string stop =
        fmt::format("{} or a later {} must be deployed before {}", row.through.text(),
                    row.through.series().text(), rule.breaks.text());
    const std::optional<VersionRange> range = VersionRange::parse(text);
    const std::optional<Version> running = selection().from(rule.product);
    if (!range) {
      report.note(rule, text.empty() ? locate_value(*release.node) : where,
                  fmt::format("the {} chart has no fixed version here; {}", row.chart, stop));
    } else if (!range->reaches(row.through)) {
      report.manual(rule, where,
                    fmt::format("the {} chart is held at {}; {}", row.chart, text, stop));
    } else if (!range->reaches(rule.breaks)) {
      return;
    } else if (range->lowest() < row.through && running < row.through) {
      report.manual(rule, where,
                    fmt::format("the range {} can jump to {}; {}", text, rule.breaks.text(), stop));
    } else {
      report.note_once(rule, where,
                       fmt::format("remember that for the {} chart, {}", row.chart, stop));
    }
  }

  std::vector<Row> rows_;
};

}  // namespace

Shape chart_stop_shape() { return {"chart-stop", make_pass<ChartStopPass>}; }

}  // namespace migrate
