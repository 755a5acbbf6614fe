#pragma once

#include <string>

namespace migrate {

/// A place that installs a chart.
struct ChartRelease {
  std::string chart;
};

}  // namespace migrate
