#pragma once

#include <string_view>

#include "transforms/proof/build.hpp"
#include "transforms/views/index.hpp"

namespace migrate::proof {

constexpr std::string_view kChartFile = "Chart.yaml";
/// The chart's folder in the private copy.
constexpr std::string_view kChartPlace = "chart";

/// Renders the chart with its default values. The targets of its links and its `file://`
/// dependencies are copied into it. `index` must hold every `Chart.yaml`.
Build default_build(const IndexedFile& chart, const Index& index, Repository& repository);

}  // namespace migrate::proof
