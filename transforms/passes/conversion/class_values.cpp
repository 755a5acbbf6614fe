#include "transforms/passes/conversion/class_values.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "transforms/core/text.hpp"
#include "transforms/edit/scalar_printer.hpp"

namespace migrate {
namespace {

struct TemplateWriter {
  const Json& computed;
  std::string_view expression;
  std::string text;
  bool is_safe = true;

  /// Continues the current line, which ends in a key or in a dash or is empty.
  void write(const Json& value, const std::string& margin, bool follows_key) {
    const bool is_computed = value == computed;
    const bool is_block = is_computed ? computed.is_structured() || contains(expression, "\n")
                                      : value.is_structured() && !value.empty();
    if (follows_key) text += is_block ? "\n" + margin : " ";
    if (is_computed) {
      text += replace_all(expression, "\n", "\n" + margin) + "\n";
    } else if (!is_block) {
      // The template would run the actions of a value that is copied into it.
      is_safe &= !contains(value.dump(), "{{");
      text += (value.is_string()
                   ? spell_scalar(value.get<std::string>(), ValueType::String, Style::Plain, false)
                   : value.dump()) +
              "\n";
    } else {
      std::string_view start;
      for (const auto& [key, inner] : value.items()) {
        text.append(start).append(value.is_object() ? key + ":" : "- ");
        write(inner, margin + "  ", value.is_object());
        start = margin;
      }
    }
  }
};

}  // namespace

std::optional<std::string> class_template(const Node& value_from, const Json& computed,
                                          const Json& wanted) {
  const std::string_view variable = value_from["variable"].text();
  // The value of an argument is a string, whatever it looks like.
  const bool is_argument = contains(wanted.dump(), fmt::format("\"value\":{}", computed.dump()));
  const std::string expression = variable.empty() ? std::string(trim(value_from["template"].text()))
                                                  : fmt::format("{{{{ .{} | {} }}}}", variable,
                                                                is_argument ? "quote" : "toJson");
  const bool is_field_chain =
      std::ranges::all_of(variable, [](char c) { return is_identifier(c) || c == '.'; });
  const bool depends_on_margin = contains(expression, "indent") || expression.starts_with("{{-") ||
                                 expression.ends_with("-}}") || contains(expression, "toYaml");
  // In a chart, Helm would run the new actions before the class does.
  if (!is_field_chain || depends_on_margin || expression.empty() ||
      value_from.region->chart != nullptr)
    return {};
  TemplateWriter writer{computed, expression};
  writer.write(wanted, "", false);
  // A block keeps its ending, and a new one at the end of the file ends as the file does.
  const Node& old = value_from["template"];
  const std::string_view file = value_from.region->text;
  if (old.style == Style::Literal ? !old.text().ends_with('\n')
                                  : value_from.span.end == file.size() && !file.ends_with('\n'))
    writer.text.pop_back();
  return writer.is_safe ? std::optional(writer.text) : std::nullopt;
}

}  // namespace migrate
