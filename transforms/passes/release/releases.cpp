#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "transforms/core/text.hpp"
#include "transforms/core/version_range.hpp"
#include "transforms/passes/release/checks.hpp"
#include "transforms/passes/release/conditions.hpp"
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
  // In upstream's repository the chart's version is a placeholder, so its values date the copy.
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
  return {SearchTerms{}, [visit](const Index& index, DiagnosticSink& report) {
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
    const Node* given = release.*option;
    if (!has(charts, release.chart) || given == nullptr) return;
    const std::string name = given->key().empty()
                                 ? std::string(given->text())
                                 : fmt::format("{}: {}", given->key(), given->text());
    report.manual(rule, locate(*given), replace_all(message, "{option}", name));
  });
}

Check check_installer_upgrade(const Rule& rule, const Selection& selection) {
  const Params with(*rule.with, {"chart", "when", "group", "kind", "last", "message"});
  const Version last = with.version("last");
  const std::string_view group = with.text_or("group", "");
  const auto run = [&rule, &selection, last, group, chart = with.text_or("chart", ""),
                    kind = with.text_or("kind", ""), message = with.text("message"),
                    when = ReleaseConditions(with), is_unavoidable = rule.breaks == last](
                       const Index& index, DiagnosticSink& report) {
    const std::optional<Version> running = selection.running(rule.product);
    const Version target = selection.to(rule.product).value_or(Version{}).series();
    if (!running || running->series() >= std::min(target, last)) return;
    // Where later releases mend the installer, an upgrade past `last` can avoid the step.
    const Level level = is_unavoidable || target <= last ? Level::Manual : Level::Note;
    for (const ChartRelease* release : index.helm().releases.all()) {
      const bool upgrades = release->role == ChartRelease::Role::Install ||
                            release->role == ChartRelease::Role::Dependency;
      if (upgrades && !chart.empty() && release->chart == chart &&
          when.hold(*release) != Answer::No)
        report.at_level(level, rule, locate_value(*release->node), message);
    }
    for (const IndexedFile* file : index.files()) {
      for (const Object& object : file->objects) {
        if (object.is(group, kind) && !index.builds().is_merge_patch(*object.node))
          report.at_level(level, rule, locate((*object.node)["kind"]), message);
      }
    }
  };
  if (group.empty()) return {SearchTerms{}, run};
  return {{{std::string(group)}}, run};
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
