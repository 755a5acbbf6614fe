#include "transforms/passes/conversion/class_values.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "transforms/core/text.hpp"
#include "transforms/passes/conversion/json_patches.hpp"

namespace migrate {
std::optional<std::string> class_template(const Node& value_from, const Json& computed,
                                          const Json& wanted, const Draft& draft) {
  const std::string_view variable = value_from["variable"].text();
  const Node& old = value_from["template"];
  // The value of an argument is a string, whatever it looks like.
  const bool is_argument = contains(wanted.dump(), fmt::format("\"value\":{}", computed.dump()));
  std::string expression = variable.empty() ? std::string(trim(old.text()))
                                            : fmt::format("{{{{ .{} | {} }}}}", variable,
                                                          is_argument ? "quote" : "toJson");
  const bool is_field_chain =
      std::ranges::all_of(variable, [](char c) { return is_identifier(c) || c == '.'; });
  const bool depends_on_margin = contains(expression, "indent") || expression.starts_with("{{-") ||
                                 expression.ends_with("-}}") || contains(expression, "toYaml");
  if (!is_field_chain || depends_on_margin || expression.empty()) return {};
  if (value_from.region->chart != nullptr) {
    // Helm runs first. What it prints into quotes would be read in another way in a block.
    if (old && old.style != Style::Literal) return {};
    if (!old) expression = fmt::format("{{{{ `{}` }}}}", expression);
  }
  // The template would run the actions of a value that is copied into it, and it cannot tell what
  // another operation computes.
  const std::string rest = replace_all(wanted.dump(), computed.dump(), "");
  if (contains(rest, "{{") || contains(rest, kComputedValue)) return {};

  std::string text = yaml_text(wanted, [&](const Json& value) {
    return value == computed ? std::optional(expression) : std::nullopt;
  });
  // A block keeps its ending, and a new one at the end of the file ends as the file does.
  const std::string_view file = value_from.region->text;
  const Node& list = *value_from.parent->parent;
  const bool ends_file = list.span.end == file.size() && value_from.next == nullptr &&
                         draft.children(list).back() == value_from.parent;
  if (old.style == Style::Literal ? !old.text().ends_with('\n')
                                  : ends_file && !file.ends_with('\n'))
    text.pop_back();
  return text;
}

}  // namespace migrate
