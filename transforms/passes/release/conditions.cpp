#include "transforms/passes/release/conditions.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <string>

namespace migrate {
namespace {

/// The value that wins among the release's layers: a scalar, or a list's items joined by commas.
std::string effective_value(const ChartRelease& release, std::string_view path) {
  std::string value;
  for (const Values& layer : release.layers) {
    for (const Setting& setting : layer.find(path)) {
      value = setting.value();
      if (setting.value_node == nullptr) continue;
      for (const Node& item : *setting.value_node) value += fmt::format("{},", item.text());
    }
    // Items of a list, as in `components[0]=search`.
    for (int i = 0; !layer.find(fmt::format("{}.[{}]", path, i)).empty(); ++i) {
      value += fmt::format("{},", layer.find(fmt::format("{}.[{}]", path, i)).back().value());
    }
  }
  return value;
}

}  // namespace

ReleaseConditions::ReleaseConditions(const Params& with) {
  for (const Node& entry : with.map("when")) {
    tests_.emplace_back(entry.key(), ValueTest())
        .second.add(ValueTest::Check::Matches, Params(with["when"]), entry.key());
  }
}

bool ReleaseConditions::hold(const ChartRelease& release) const {
  return std::ranges::all_of(tests_, [&](const auto& test) {
    return test.second.accepts(effective_value(release, test.first));
  });
}

}  // namespace migrate
