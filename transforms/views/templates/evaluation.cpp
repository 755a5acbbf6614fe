#include "transforms/views/templates/evaluation.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "transforms/core/text.hpp"
#include "transforms/edit/json_tree.hpp"
#include "transforms/syntax/gotemplate/pipeline.hpp"

namespace migrate {
namespace {

using Arguments = std::vector<TemplateValue>;

/// Variables that are built from one another could double in size with each action.
constexpr std::size_t kLongestValue = 65536;
constexpr std::size_t kDeepestGroup = 16;

TemplateValue unknown(std::string_view code) { return {fmt::format("{{{{ {} }}}}", code)}; }

TemplateValue look_up(std::string_view reference, const TemplateScope& scope) {
  const std::string_view name = reference.substr(0, reference.find('.'));
  const std::string_view path = reference.substr(std::min(name.size() + 1, reference.size()));
  for (const Node* values :
       path.starts_with("Values.") ? scope.values : std::vector<const Node*>()) {
    if (const Node& value = values->at(path.substr(path.find('.') + 1)); value && !value.is_null())
      return TemplateValue::of(value);
  }
  const auto bound = scope.names.find(name);
  if (bound == scope.names.end()) return unknown(reference);
  if (path.empty()) return bound->second;
  const Node& value = bound->second.origin->at(path);
  return value && !value.is_null() ? TemplateValue::of(value) : unknown(reference);
}

/// The texts of the parts, and of the items of those that are lists, in place of the `%s` and the
/// like in `format`, and then parted by `separator`.
TemplateValue joined(std::span<const TemplateValue> parts, std::string_view separator,
                     std::string_view format = "") {
  TemplateValue whole{.is_known = true};
  const auto add = [&](std::string_view text) {
    const std::size_t verb = format.find('%');
    whole.text.append(verb == npos && !whole.text.empty() ? separator : format.substr(0, verb))
        .append(text);
    format.remove_prefix(std::min(verb == npos ? npos : verb + 2, format.size()));
  };
  for (const TemplateValue& part : parts) {
    if (*part.origin) whole.origin = part.origin;
    if (!part.is_unchanged || !part.origin->is_list()) {
      add(part.text);
      continue;
    }
    for (const Node& item : *part.origin) add(item.text());
  }
  whole.text += format;
  return whole;
}

/// `arguments` is not empty.
TemplateValue call(std::string_view function, const Arguments& arguments) {
  const TemplateValue& first = arguments.front();
  const std::span rest = std::span(arguments).subspan(1);
  if (function == "default") return arguments.back().is_empty() ? first : arguments.back();
  if (function == "ternary" && !rest.empty())
    return rest.back().text == "true" ? first : rest.front();
  if (function == "printf") return joined(rest, "", first.text);
  if (function == "join") return joined(rest, first.text);
  if (function == "print") return joined(arguments, "");
  if (function == "cat") return joined(arguments, " ");
  if (one_of(function, {"list", "append", "concat"})) return joined(arguments, ",");
  if (one_of(function, {"index", "get"})) {
    const Node* node = first.origin;
    for (const TemplateValue& key : rest) node = &(*node)[key.text];
    return *node ? TemplateValue::of(*node) : TemplateValue();
  }
  const auto passed = std::ranges::find_if(arguments, [](const TemplateValue& argument) {
    return *argument.origin && !argument.is_empty();
  });
  if (passed != arguments.end()) return *passed;
  return one_of(function, {"tpl", "coalesce"}) || rest.empty() ? first : TemplateValue();
}

TemplateValue evaluate_at(std::size_t depth, std::string_view pipeline,
                          const TemplateScope& scope) {
  const auto value_of = [&](std::string_view word) -> TemplateValue {
    if (word.starts_with('(') && depth < kDeepestGroup)
      return evaluate_at(depth + 1, gotemplate::without_parentheses(word), scope);
    if (word.starts_with('`')) return {.text = replace_all(word, "`", ""), .is_known = true};
    if (const Json literal = Json::parse(word.starts_with('"') ? word : "", nullptr, false);
        literal.is_string())
      return {.text = literal.get<std::string>(), .is_known = true};
    return gotemplate::is_reference(word) ? look_up(word, scope) : unknown(word);
  };
  Arguments piped;
  for (const std::string_view command : gotemplate::commands_of(pipeline)) {
    const std::vector<std::string_view> words = gotemplate::words_of(command);
    Arguments arguments;
    std::ranges::transform(std::span(words).subspan(1), std::back_inserter(arguments), value_of);
    std::ranges::move(piped, std::back_inserter(arguments));
    piped = {arguments.empty() ? value_of(words.front()) : call(words.front(), arguments)};
    if (piped.front().text.size() > kLongestValue) return unknown(pipeline);
  }
  return piped.empty() || !piped.front().is_known ? unknown(pipeline) : piped.front();
}

}  // namespace

TemplateValue evaluate(std::string_view pipeline, const TemplateScope& scope) {
  return evaluate_at(0, pipeline, scope);
}

}  // namespace migrate
