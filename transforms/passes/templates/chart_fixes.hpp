#pragma once

#include <list>
#include <string>

#include "transforms/model/diagnostics.hpp"
#include "transforms/views/templates/charts.hpp"

namespace migrate {

/// Weighs the fixes of conversions against what else a chart does with the text that they edit.
/// A named template is edited only if all its callers ask for the same, and their fixes are linked.
/// Text that the chart hashes needs `--unsafe`, and text that it parses and merges stays.
void settle_chart_fixes(const Charts& charts, std::list<Fix>& fixes);

/// How to convert what a chart renders, as the end of a sentence.
std::string post_renderer_advice(const Rule& rule);

}  // namespace migrate
