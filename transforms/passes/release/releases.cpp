#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "transforms/core/text.hpp"
#include "transforms/core/version_range.hpp"
#include "transforms/passes/release/checks.hpp"
#include "transforms/views/index.hpp"

namespace migrate {
namespace {

void report_stop(const Rule& rule, Version through, std::optional<Version> running,
                 const ChartRelease& release, DiagnosticSink& report) {
  const auto& [text, where] = release.version;
  if (release.role == ChartRelease::Role::Copy || (text.empty() && release.is_versioned_elsewhere))
    return;
  const std::string stop = fmt::format("{} or a later {} must be deployed before {}",
                                       through.text(), through.series().text(), rule.breaks.text());
  const std::optional<VersionRange> range = VersionRange::parse(text);
  if (!range) {
    report.note(rule, text.empty() ? locate_value(*release.node) : where,
                fmt::format("the {} chart has no fixed version here; {}", release.chart, stop));
  } else if (!range->reaches(through)) {
    report.manual(rule, where,
                  fmt::format("the {} chart is held at {}; {}", release.chart, text, stop));
  } else if (!range->reaches(rule.breaks)) {
    return;
  } else if (range->lowest() < through && running < through) {
    report.manual(rule, where,
                  fmt::format("the range {} can jump to {}; {}", text, rule.breaks.text(), stop));
  } else {
    report.note_once(rule, where,
                     fmt::format("remember that for the {} chart, {}", release.chart, stop));
  }
}

/// A value that a chart has had since some release.
struct Landmark {
  std::string_view chart;
  std::string_view path;
  Version since;
};

bool is_behind(const ChartRelease& copy, Version target, const std::vector<Landmark>& landmarks) {
  const auto is_for_copy = [&](const Landmark& landmark) { return landmark.chart == copy.chart; };
  // A checkout of the chart carries a placeholder for a version, so its values have to tell.
  const auto shows_target = [&](const Landmark& landmark) {
    return is_for_copy(landmark) && landmark.since >= target && !copy.layers.empty() &&
           copy.layers.front().sets(landmark.path);
  };
  return std::ranges::any_of(landmarks, is_for_copy) &&
         Version::parse(copy.version.text) < target &&
         std::ranges::none_of(landmarks, shows_target);
}

template <typename Visit>
Check for_each_release(Visit visit) {
  return {{.wants_charts = true}, [visit](const Index& index, DiagnosticSink& report) {
            for (const ChartRelease* release : index.helm().releases.all()) visit(*release, report);
          }};
}

}  // namespace

Check check_chart_stop(const Rule& rule, const Selection& selection) {
  const Params with(*rule.with, {"chart", "through"});
  return for_each_release([&, chart = with.text("chart"), through = with.version("through")](
                              const ChartRelease& release, DiagnosticSink& report) {
    if (release.chart == chart)
      report_stop(rule, through, selection.from(rule.product), release, report);
  });
}

Check check_chart_option(const Rule& rule, const Selection& selection) {
  const Params with(*rule.with, {"option", "charts", "message"});
  with.required("option");
  const auto option = with.choice("option", {"reuse-values", "skip-crds"}) == 0
                          ? &ChartRelease::reuse_values
                          : &ChartRelease::crd_policy;
  std::vector<std::string_view> charts;
  for (const Node& entry : with.required("charts")) {
    const Params chart(entry, {"name", "first", "last"});
    const bool is_ahead = selection.to(rule.product) < chart.version("first");
    if (!is_ahead && selection.from(rule.product) < chart.version("last"))
      charts.push_back(chart.text("name"));
  }
  return for_each_release([=, &rule, message = with.text("message")](const ChartRelease& release,
                                                                     DiagnosticSink& report) {
    if (has(charts, release.chart) && release.*option != nullptr)
      report.manual(rule, locate(*(release.*option)), message);
  });
}

Check check_chart_copy(const Rule& rule, const Selection& selection) {
  std::vector<Landmark> landmarks;
  for (const Node& entry : Params(*rule.with, {"landmarks"}).required("landmarks")) {
    const Params landmark(entry, {"chart", "path", "since"});
    landmarks.push_back({landmark.text("chart"), landmark.text("path"), landmark.version("since")});
  }
  const Version target = selection.to(rule.product).value_or(Version{}).series();
  return for_each_release([=, &rule](const ChartRelease& copy, DiagnosticSink& report) {
    if (copy.role != ChartRelease::Role::Copy || !is_behind(copy, target, landmarks)) return;
    report.manual(rule, locate_value(*copy.node),
                  fmt::format("this copy of the {} chart may be older than {}, and its templates "
                              "and CRDs are not migrated",
                              copy.chart, target.text()));
  });
}

}  // namespace migrate
