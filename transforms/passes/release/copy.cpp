// Shape `chart-copy`: a copy of an upstream chart that is older than the target.
#include <fmt/format.h>

#include <algorithm>

#include "transforms/passes/release/chart_pass.hpp"

namespace migrate {
namespace {

class ChartCopyPass : public ChartPass {
 public:
  ChartCopyPass(const Rules& rules, const Selection& selection) : ChartPass(selection) {
    for (const Rule* rule : rules) {
      Row& row = rows_.emplace_back(
          Row{rule, selection.to(rule->product).value_or(Version{}).series(), {}});
      for (const Node& entry : Params(*rule->with, {"landmarks"}).required("landmarks")) {
        const Params landmark(entry, {"chart", "path", "since"});
        row.landmarks.push_back(
            {landmark.text("chart"), landmark.text("path"), landmark.version("since")});
      }
    }
  }

  void visit(const IndexedFile& file, const Index& /*index*/,
             DiagnosticSink& report) const override {
    for (const ChartRelease& copy : file.releases) {
      if (copy.role != ChartRelease::Role::Copy) continue;
      for (const Row& row : rows_) {
        if (!row.is_behind(copy)) continue;
        report.manual(
            *row.rule, locate_value(*copy.node),
            fmt::format("this copy of the {} chart may be older than {}, and its templates "
                        "and CRDs are not migrated",
                        copy.chart, row.target.text()));
      }
    }
  }

 private:
  /// A value that the chart has had since some release.
  struct Landmark {
    std::string_view chart;
    std::string_view path;
    Version since;
  };

  struct Row {
    const Rule* rule;
    Version target;
    std::vector<Landmark> landmarks;

    bool is_behind(const ChartRelease& copy) const {
      const auto is_for_copy = [&](const Landmark& landmark) {
        return landmark.chart == copy.chart;
      };
      // A checkout of the chart carries a placeholder for a version, so its values have to tell.
      const auto shows_target = [&](const Landmark& landmark) {
        return is_for_copy(landmark) && landmark.since >= target && !copy.layers.empty() &&
               copy.layers.front().sets(landmark.path);
      };
      return std::ranges::any_of(landmarks, is_for_copy) &&
             Version::parse(copy.version.text) < target &&
             std::ranges::none_of(landmarks, shows_target);
    }
  };

  std::vector<Row> rows_;
};

}  // namespace

Shape chart_copy_shape() { return {"chart-copy", make_pass<ChartCopyPass>}; }

}  // namespace migrate
