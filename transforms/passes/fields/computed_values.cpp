#include "transforms/passes/fields/computed_values.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "transforms/core/text.hpp"
#include "transforms/edit/yaml/template_guard.hpp"
#include "transforms/passes/fields/duration.hpp"
#include "transforms/syntax/gotemplate/pipeline.hpp"
#include "transforms/syntax/tree/template_actions.hpp"
#include "transforms/views/templates/chart_values.hpp"
#include "transforms/views/templates/charts.hpp"

namespace migrate {
namespace {

/// Sprig parses a duration only to add it to a date, so it is added to the start of Unix time.
constexpr std::string_view kSecondsOfDot =
    R"({{ mustDateModify (toString .) (toDate "2006-01-02T15:04:05Z07:00" "1970-01-01T00:00:00Z") | unixEpoch }})";

/// Returns the template's name.
std::string define_seconds(const Chart& chart, Edits& edits) {
  std::string name = chart.name + ".seconds";
  for (auto named = chart.named_templates.find(name); named != chart.named_templates.end();
       named = chart.named_templates.find(name += "OfDuration")) {
    if (contains(named->second.span.of(named->second.region->text), kSecondsOfDot)) return name;
  }
  const std::string_view text = chart.appendix->region->text;
  const std::string_view eol = line_break_at(text, text.empty() ? 0 : text.size() - 1);
  const bool is_ended = text.empty() || text.ends_with('\n');
  edits.splice(*chart.appendix, {},
               fmt::format("{1}{0}{{{{- /* A duration such as 1h30m, in whole seconds. */}}}}{0}"
                           "{{{{- define \"{2}\" -}}}}{0}{3}{0}{{{{- end }}}}{4}",
                           eol, is_ended ? "" : eol, name, kSecondsOfDot, is_ended ? eol : ""));
  return name;
}

/// An operand for the string that a scalar's text renders as.
std::string operand_for_scalar(std::string_view text) {
  if (!gotemplate::is_one_action(text)) return gotemplate::operand_for_text(text);
  return gotemplate::Printed(text).value;
}

/// Control actions at the ends of a plain value are no part of its node, and stay where they are.
template <typename Convert>
std::optional<std::string> convert_value(const Node& field, Convert convert) {
  if (!field.is_scalar() || field.kind == Kind::Alias || field.style > Style::DoubleQuoted)
    return {};
  const std::string_view text = field.template_filled ? written_value(field) : field.text();
  std::optional<std::string> converted = gotemplate::convert_branches(text, convert);
  if (!converted || !field.template_filled) return converted;
  if (keyword_of(text) != "if" || field.style != Style::Plain) return {};
  const std::size_t begin = action_end(*converted, 0);
  return converted->substr(begin, converted->rfind("{{") - begin);
}

}  // namespace

std::string_view written_value(const Node& entry) {
  const std::string_view text = entry.region->text;
  const std::size_t begin =
      std::min<std::size_t>(text.find(':', entry.key_span.end) + 1, entry.span.begin);
  return trim(Span(begin, end_of_entry(entry)).of(text));
}

std::optional<std::string> computed_seconds(const Node& field, Edits& edits) {
  const Chart* chart = field.region->chart;
  return convert_value(field, [&](std::string_view text) -> std::optional<std::string> {
    if (const auto seconds = duration_seconds(text)) return std::to_string(*seconds);
    if (chart == nullptr || !contains(text, "{{") || contains(text, "${")) return {};
    return fmt::format("{{{{ include \"{}\" {} }}}}", define_seconds(*chart, edits),
                       operand_for_scalar(text));
  });
}

std::optional<std::string> computed_group(const Node& field) {
  return convert_value(field, [&](std::string_view text) -> std::optional<std::string> {
    for (std::size_t at = 0; at < text.size(); at = std::max(action_end(text, at), at + 1)) {
      if (text[at] == '/') return std::string(text.substr(0, at));
    }
    if (field.region->chart == nullptr || !contains(text, "{{")) return {};
    return fmt::format("{{{{ dir {} }}}}", operand_for_scalar(text));
  });
}

std::optional<std::string> condition_for_value(const Node& entry) {
  const Region& region = *entry.region;
  if (region.chart == nullptr || entry.inserted || entry.style != Style::Plain) return {};
  const std::string_view text = written_value(entry);
  const std::size_t offset = entry.key_span.begin;
  if (!gotemplate::is_one_action(text)) {
    const std::vector<Action> actions = find_actions(text);
    const bool is_one_block = text.starts_with("{{") && !actions.empty() &&
                              actions.front().next == &actions.back() &&
                              actions.back().span.end == text.size();
    if (!is_one_block) return {};
    const gotemplate::Head head(actions.front().span.of(text));
    return std::string(gotemplate::without_parentheses(head.value));
  }
  const gotemplate::Printed printed(text);
  const auto fills_it = [&](std::string_view word) { return contains_word(printed.value, word); };
  if (printed.form == gotemplate::Printed::Form::Data ||
      is_checked(region, offset, printed.value) ||
      std::ranges::any_of(split("default required printf ternary Release Chart", ' '), fills_it))
    return {};
  if (printed.form == gotemplate::Printed::Form::Text)
    return std::string(gotemplate::without_parentheses(printed.value));
  // `quote` prints nothing only for a value that is not set.
  const auto is_unset = [](const Node* value) { return !*value || value->is_null(); };
  if (std::ranges::none_of(values_of(region, offset, printed.value), is_unset)) return {};
  return "quote " + printed.value;
}

}  // namespace migrate
