// Shape `lua-call`: functions of Lua's string library that a `luaScript` may no longer call.
#include <fmt/format.h>

#include <algorithm>

#include "transforms/passes/checks/object_check.hpp"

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

struct LuaCallCheck : ObjectCheck {
  std::vector<std::string_view> functions;

  explicit LuaCallCheck(const Rule& of_rule)
      : LuaCallCheck(of_rule, Params(*of_rule.with, {"group", "kinds", "functions"})) {}
  LuaCallCheck(const Rule& of_rule, const Params& with)
      : ObjectCheck(of_rule, with), functions(with.texts("functions")) {}

  void check(const Node& script, DiagnosticSink& report) const {
    const std::string_view code = script.text();
    for (std::size_t at = 0; at < code.size();) {
      if (const std::size_t end = past_lua_text(code, at); end != at) {
        at = end;
        continue;
      }
      const std::size_t begin = at;
      while (is_identifier(char_at(code, at))) ++at;
      const std::string_view before = code.substr(0, begin);
      const Span name(begin, at);
      if (has(functions, name.of(code)) && (before.ends_with("string.") || before.ends_with(':'))) {
        report.manual(*rule, locate(script.resolved(), name),
                      fmt::format("this script calls string.{}", name.of(code)));
      }
      at = std::max(at, begin + 1);
    }
  }

  void run(const Index& index, DiagnosticSink& report) const {
    for (const Object* object : objects_in(index)) {
      walk(*object->node, [&](const Node& node) {
        if (node.key() == "luaScript") check(node, report);
      });
    }
  }
};

}  // namespace

Shape lua_call_shape() { return {"lua-call", make_pass<ObjectCheckPass<LuaCallCheck>>}; }

}  // namespace migrate
