#include "transforms/passes/release/conditions.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <string>

#include "transforms/syntax/tree/template_blocks.hpp"

namespace migrate {
namespace {

/// A scalar, or a list's items joined by commas.
std::string flat_value(const Setting& setting) {
  std::string value(setting.value());
  for (const Node& item : setting.value_node == nullptr ? Node::missing() : *setting.value_node)
    value += fmt::format("{},", item.text());
  return value;
}

/// The value that wins among the release's layers. Under a template's condition, so may those
/// below.
std::vector<std::string> possible_values(const ChartRelease& release, std::string_view path) {
  std::vector<std::string> values(1);
  for (const Values& layer : release.layers) {
    for (const Setting& setting : layer.find(path)) {
      if (!is_conditional(setting.entries.front())) values.clear();
      values.push_back(flat_value(setting));
    }
    // Items of a list, as in `components[0]=search`.
    for (int i = 0; !layer.find(fmt::format("{}.[{}]", path, i)).empty(); ++i) {
      values.back() +=
          fmt::format("{},", layer.find(fmt::format("{}.[{}]", path, i)).back().value());
    }
  }
  return values;
}

}  // namespace

ReleaseConditions::ReleaseConditions(const Params& with) {
  for (const Node& entry : with.map("when")) {
    tests_.emplace_back(entry.key(), ValueTest())
        .second.add(ValueTest::Check::Matches, Params(with["when"]), entry.key());
  }
}

Answer ReleaseConditions::hold(const ChartRelease& release) const {
  Answer all = Answer::Yes;
  for (const auto& [path, test] : tests_) {
    std::set<Answer> answers;
    for (const std::string& value : possible_values(release, path)) {
      answers.insert(test.accepts(value) ? Answer::Yes : Answer::No);
      if (is_templated(value) && !test.accepts(value)) answers.insert(Answer::Maybe);
    }
    all = std::min(all, answers.size() == 1 ? *answers.begin() : Answer::Maybe);
  }
  return all;
}

}  // namespace migrate
