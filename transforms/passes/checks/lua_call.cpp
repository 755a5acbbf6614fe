#include <fmt/format.h>

#include <algorithm>

#include "transforms/passes/checks/checks.hpp"
#include "transforms/passes/checks/object_kinds.hpp"

namespace migrate {
namespace {

/// The end of the `[[ ]]` or `[==[ ]==]` that starts at `at`, or `at` when none does.
std::size_t past_long_bracket(std::string_view code, std::size_t at) {
  if (char_at(code, at) != '[') return at;
  const std::size_t second = code.find_first_not_of('=', at + 1);
  if (char_at(code, second) != '[') return at;
  const std::string close = fmt::format("]{}]", std::string(second - at - 1, '='));
  const std::size_t end = code.find(close, second);
  return end == npos ? code.size() : end + close.size();
}

/// The end of the comment or string that starts at `at`, or `at` when none does.
std::size_t past_lua_text(std::string_view code, std::size_t at) {
  if (code.substr(at).starts_with("--")) {
    const std::size_t end = past_long_bracket(code, at + 2);
    return end == at + 2 ? line_end(code, at) : end;
  }
  if (code[at] != '"' && code[at] != '\'') return past_long_bracket(code, at);
  std::size_t end = at + 1;
  while (end < code.size() && code[end] != code[at] && code[end] != '\n')
    end += code[end] == '\\' ? 2 : 1;
  return end + 1;
}

/// The names that follow `string.` or a colon, outside comments and strings.
std::vector<Span> string_calls(std::string_view code) {
  std::vector<Span> names;
  for (std::size_t at = 0; at < code.size();) {
    if (const std::size_t end = past_lua_text(code, at); end != at) {
      at = end;
      continue;
    }
    const std::size_t begin = at;
    while (is_identifier(char_at(code, at))) ++at;
    const std::string_view before = code.substr(0, begin);
    if (before.ends_with("string.") || before.ends_with(':')) names.emplace_back(begin, at);
    at = std::max(at, begin + 1);
  }
  return names;
}

}  // namespace

Check check_lua_call(const Rule& rule, const Selection& /*selection*/) {
  const Params with(*rule.with, {"group", "kinds", "functions"});
  const ObjectKinds objects(with);
  return {
      objects.terms(),
      [=, &rule, functions = with.texts("functions")](const Index& index, DiagnosticSink& report) {
        for (const Object* object : objects.in(index)) {
          walk(*object->node, [&](const Node& script) {
            for (const Span name : string_calls(script.key() == "luaScript" ? script.text() : "")) {
              if (has(functions, name.of(script.text())))
                report.manual(rule, locate(script, name),
                              fmt::format("this script calls string.{}", name.of(script.text())));
            }
          });
        }
      }};
}

}  // namespace migrate
