#include "transforms/views/templates/chart_values.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <optional>
#include <span>
#include <string>

#include "transforms/core/text.hpp"
#include "transforms/model/field_path.hpp"
#include "transforms/syntax/gotemplate/pipeline.hpp"
#include "transforms/syntax/tree/template_actions.hpp"
#include "transforms/syntax/tree/template_blocks.hpp"
#include "transforms/views/templates/charts.hpp"

namespace migrate {
namespace {

using ValueKeys = std::optional<std::vector<std::string>>;

/// How many actions back a variable's declaration is looked for. It keeps the work linear.
constexpr std::size_t kDeclarationReach = 500;

ValueKeys keys_of(const Region& region, std::size_t offset, std::string_view reference);

/// The value that a `with` or `range` gives to the dot.
ValueKeys keys_of_head(const Region& region, const Action& action) {
  const gotemplate::Head head(action.span.of(region.text));
  ValueKeys keys = keys_of(region, action.opener->span.begin, head.value);
  if (keys && head.keyword == "range") keys->emplace_back(kEachEntry);
  return keys;
}

ValueKeys keys_of_dot(const Region& region, std::size_t offset) {
  for (Branch branch = branch_at(region, offset); branch != nullptr; branch = branch->outer) {
    if (gotemplate::Head(branch->span.of(region.text)).moves_the_dot())
      return keys_of_head(region, *branch);
  }
  return {};
}

ValueKeys keys_of_variable(const Region& region, std::size_t offset, std::string_view variable) {
  const std::span<const Action> before = actions_in(region, {0, offset});
  for (std::size_t back = 1; back <= std::min(before.size(), kDeclarationReach); ++back) {
    const Action& action = before[before.size() - back];
    const std::string_view code = action.span.of(region.text);
    if (!contains(code, variable)) continue;
    if (gotemplate::assigned_variable(code) == variable) {
      const std::string_view statement = gotemplate::code_of(code);
      return keys_of(region, action.span.begin, trim(statement.substr(statement.find('=') + 1)));
    }
    if (action.role != Action::Role::Open) continue;
    const std::vector<std::string_view> declared = gotemplate::Head(code).variables;
    if (has(declared, variable))
      return declared.back() == variable ? keys_of_head(region, action) : ValueKeys();
  }
  return {};
}

/// The keys from `.Values` down.
ValueKeys keys_of(const Region& region, std::size_t offset, std::string_view reference) {
  if (!gotemplate::is_reference(reference)) return {};
  std::vector<std::string_view> keys = split(reference, '.');
  const std::string_view variable = keys.front();
  keys.erase(keys.begin());
  std::erase(keys, "");
  if (!keys.empty() && keys.front() == "Values")
    return std::vector<std::string>(keys.begin() + 1, keys.end());
  if (variable == "$") return {};
  ValueKeys whole =
      variable.empty() ? keys_of_dot(region, offset) : keys_of_variable(region, offset, variable);
  if (whole) whole->insert(whole->end(), keys.begin(), keys.end());
  return whole;
}

void collect_values(const Node& node, std::span<const std::string> keys,
                    std::vector<const Node*>& found) {
  if (keys.empty()) {
    found.push_back(&node);
  } else if (keys.front() == kEachEntry) {
    for (const Node& item : node) collect_values(item, keys.subspan(1), found);
  } else {
    collect_values(node[keys.front()], keys.subspan(1), found);
  }
}

}  // namespace

std::vector<const Node*> values_of(const Region& region, std::size_t offset,
                                   std::string_view reference) {
  std::vector<const Node*> found;
  // An action that holds `offset` declares nothing for itself.
  const auto around = actions_in(region, {offset, offset + 1});
  if (!around.empty()) offset = around.front().span.begin;
  const Chart* chart = region.chart;
  const ValueKeys keys = chart == nullptr ? ValueKeys() : keys_of(region, offset, reference);
  if (!keys) return found;
  for (const Node* values : chart->values) collect_values(*values, *keys, found);
  const auto is_missing = [](const Node* value) { return !*value; };
  if (!has(*keys, kEachEntry) && !std::ranges::all_of(found, is_missing))
    std::erase_if(found, is_missing);
  return found;
}

std::string values_path(const Region& region, std::size_t offset, std::string_view reference) {
  const ValueKeys keys = keys_of(region, offset, reference);
  return keys ? fmt::format(".Values.{}", fmt::join(*keys, ".")) : "";
}

bool is_checked(const Region& region, std::size_t offset, std::string_view value) {
  const auto is_value = [&](std::string_view other) {
    return replace_all(other, "$.", ".") == replace_all(value, "$.", ".");
  };
  for (Branch branch = branch_at(region, offset); branch != nullptr; branch = branch->outer) {
    const gotemplate::Head head(branch->span.of(region.text));
    if (head.moves_the_dot() && value.starts_with('.'))
      return value == "." && head.keyword == "with";
    if (!one_of(head.keyword, {"if", "with"})) continue;
    const auto words = gotemplate::words_of(gotemplate::without_parentheses(head.value));
    if (is_value(head.value) || has(head.variables, value) ||
        (!words.empty() && words.front() == "and" && std::ranges::any_of(words, is_value)))
      return true;
  }
  return false;
}

}  // namespace migrate
