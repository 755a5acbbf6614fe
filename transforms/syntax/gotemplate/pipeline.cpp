#include "transforms/syntax/gotemplate/pipeline.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "transforms/core/text.hpp"
#include "transforms/syntax/tree/template_actions.hpp"

namespace migrate::gotemplate {
namespace {

/// Splits at the `separators` that stand outside strings and parentheses.
std::vector<std::string_view> split_code(std::string_view code, std::string_view separators) {
  std::vector<std::string_view> pieces;
  std::size_t begin = 0;
  int depth = 0;
  char quote = 0;
  for (std::size_t at = 0; at <= code.size(); ++at) {
    const char c = char_at(code, at);
    if (at == code.size() || (quote == 0 && depth == 0 && separators.find(c) != npos)) {
      const std::string_view piece = trim(Span(begin, at).of(code));
      if (!piece.empty()) pieces.push_back(piece);
      begin = at + 1;
    } else if (quote != 0) {
      if (c == '\\' && quote == '"' && at + 1 < code.size()) ++at;
      if (c == quote) quote = 0;
    } else if (c == '"' || c == '`') {
      quote = c;
    } else if (c == '(' || c == ')') {
      depth += c == '(' ? 1 : -1;
    }
  }
  return pieces;
}

/// If the last function that `code` applies is one of `names`, with `fixed` arguments before the
/// value, returns that value's code. `f 2 x` and `x | f 2` are the same.
std::optional<std::string_view> argument_of(std::string_view code,
                                            std::initializer_list<std::string_view> names,
                                            std::size_t fixed = 0) {
  const std::vector<std::string_view> commands = commands_of(code);
  if (commands.empty()) return {};
  const std::vector<std::string_view> words = words_of(commands.back());
  const bool is_piped = commands.size() > 1;
  if (!one_of(words.front(), names) || words.size() != fixed + (is_piped ? 1 : 2)) return {};
  if (!is_piped) return without_parentheses(words.back());
  return without_parentheses(code.substr(0, span_of(commands[commands.size() - 2], code).end));
}

std::string_view without_layout(std::string_view code) {
  std::optional<std::string_view> inner = argument_of(code, {"indent", "nindent"}, 1);
  if (!inner) inner = argument_of(code, {"trim"});
  return inner ? without_layout(*inner) : code;
}

std::vector<Action> go_actions(std::string_view text) {
  std::vector<Action> actions;
  for (std::size_t at = text.find("{{"); at != npos; at = text.find("{{", at)) {
    const Span span(at, action_end(text, at));
    if (!span.empty()) actions.push_back({span, role_of(span.of(text))});
    at = std::max<std::size_t>(span.end, at + 1);
  }
  return actions;
}

std::string string_literal(std::string_view text) {
  return '"' + replace_all(replace_all(text, "\\", "\\\\"), "\"", "\\\"") + '"';
}

}  // namespace

std::string_view code_of(std::string_view action) {
  if (!action.starts_with("{{") || action.size() < 4) return {};
  std::string_view code = action.substr(2, action.size() - 4);
  if (code.starts_with('-') && is_space(char_at(code, 1))) code.remove_prefix(1);
  if (code.ends_with('-')) code.remove_suffix(1);
  return trim(code);
}

bool is_one_action(std::string_view text) {
  return text.starts_with("{{") && action_end(text, 0) == text.size();
}

std::vector<std::string_view> commands_of(std::string_view code) { return split_code(code, "|"); }

std::vector<std::string_view> words_of(std::string_view command) {
  return split_code(command, " \t\r\n");
}

std::string operand(std::string_view code) {
  const bool is_word = split_code(code, " \t\r\n|").size() == 1;
  return is_word ? std::string(code) : fmt::format("({})", code);
}

std::string_view without_parentheses(std::string_view code) {
  const bool is_group =
      code.starts_with('(') && code.ends_with(')') && split_code(code, " \t\r\n|").size() == 1;
  return is_group ? trim(code.substr(1, code.size() - 2)) : code;
}

bool is_reference(std::string_view code) {
  return (code.starts_with('.') || code.starts_with('$')) &&
         std::ranges::all_of(code.substr(1), [](char c) { return is_identifier(c) || c == '.'; });
}

Printed::Printed(std::string_view action) {
  std::string_view code = without_layout(code_of(action));
  // `tpl (toYaml x) .` is data whose strings are rendered once more.
  const std::vector<std::string_view> words = words_of(code);
  const bool is_rendered = words.size() == 3 && words[0] == "tpl";
  if (const auto quoted = argument_of(code, {"quote", "squote"})) {
    form = Form::Quoted;
    code = *quoted;
  } else if (const auto data = argument_of(is_rendered ? without_parentheses(words[1]) : code,
                                           {"toYaml", "mustToYaml", "toYamlPretty", "toJson",
                                            "mustToJson", "toRawJson", "toPrettyJson"})) {
    form = Form::Data;
    if (is_rendered) text = operand(code);
    code = *data;
  }
  value = operand(code);
}

Head::Head(std::string_view action) {
  std::string_view code = code_of(action);
  if (keyword_of(action) == "else") code = trim(code.substr(std::min<std::size_t>(4, code.size())));
  keyword = code.substr(0, std::ranges::find_if_not(code, is_letter) - code.begin());
  code = trim(code.substr(keyword.size()));
  if (const std::size_t sign = code.find(":="); sign != npos && code.starts_with('$')) {
    variables = split_code(code.substr(0, sign), ",");
    code = trim(code.substr(sign + 2));
  }
  if (!code.empty()) value = operand(code);
}

std::string_view assigned_variable(std::string_view action) {
  const std::string_view code = code_of(action);
  if (!code.starts_with('$') || role_of(action) != Action::Role::Quiet) return {};
  return code.substr(0, code.find_first_of(" \t\r\n:="));
}

std::string_view included_name(std::string_view value) {
  const std::vector<std::string_view> words = words_of(without_parentheses(value));
  const bool is_call = (words.size() == 2 || words.size() == 3) &&
                       one_of(words[0], {"include", "template"}) && words[1].starts_with('"');
  return is_call ? words[1].substr(1, words[1].size() - 2) : std::string_view();
}

std::string operand_for_text(std::string_view text) {
  if (is_one_action(text)) return operand(code_of(text));
  std::string parts;
  std::size_t done = 0;
  for (const Action& action : go_actions(text)) {
    const std::string_view code = action.span.of(text);
    std::string_view before = Span(done, action.span.begin).of(text);
    while (code.starts_with("{{- ") && before.ends_with(' ')) before.remove_suffix(1);
    if (!before.empty()) parts += ' ' + string_literal(before);
    // Unlike `print`, `cat` gives nothing for a value that is not set, as the action did.
    if (action.role != Action::Role::Quiet) parts += " (cat " + operand(code_of(code)) + ')';
    done = code.ends_with("-}}") ? skip_blanks(text, action.span.end) : action.span.end;
  }
  if (done == 0) return string_literal(text);
  if (done < text.size()) parts += ' ' + string_literal(text.substr(done));
  return "(print" + parts + ')';
}

std::optional<std::string> convert_branches(
    std::string_view text,
    const std::function<std::optional<std::string>(std::string_view)>& convert) {
  std::vector<Action> controls = go_actions(text);
  std::erase_if(controls, [](const Action& action) { return !action.is_control(); });
  if (controls.empty()) return convert(text);
  if (controls.front().span.begin != 0 || keyword_of(text) != "if" ||
      controls.back().span.end != text.size() || controls.back().role != Action::Role::Close)
    return {};
  std::string converted(controls.front().span.of(text));
  for (std::size_t i = 1; i < controls.size(); ++i) {
    if (i + 1 < controls.size() && controls[i].role != Action::Role::Branch) return {};
    const std::optional<std::string> branch =
        convert(trim(Span(controls[i - 1].span.end, controls[i].span.begin).of(text)));
    if (!branch) return {};
    converted.append(*branch).append(controls[i].span.of(text));
  }
  return converted;
}

std::string canonical_text(std::string_view text) {
  std::string canonical;
  std::size_t done = 0;
  for (const Action& action : go_actions(text)) {
    canonical.append(Span(done, action.span.begin).of(text)).append("{{");
    const Printed printed(action.span.of(text));
    for (const std::string_view word : words_of(without_parentheses(printed.value)))
      canonical.append(" ").append(word.substr(word.starts_with("$.") ? 1 : 0));
    canonical.append(" }}");
    done = action.span.end;
  }
  return canonical.append(text.substr(done));
}

}  // namespace migrate::gotemplate
