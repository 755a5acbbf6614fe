#include "transforms/passes/command_line/context.hpp"

#include <algorithm>
#include <utility>

#include "transforms/core/move_all.hpp"
#include "transforms/core/text.hpp"

namespace migrate::flags {

bool FlagRuleContext::is_set_elsewhere(std::string_view flag) const {
  return line.find(flag).empty() && std::ranges::any_of(merged, [&](const MergedLine* each) {
           return !each->line.find(flag).empty();
         });
}

void FlagRuleContext::fix(Location at, std::string_view fallback) {
  fixes_.push_back({&rule, Level::Fix, at, message.empty() ? fallback : message});
}

void FlagRuleContext::diagnostic(Level level, Location at, Interned text, bool once) {
  diagnostics_.push_back({&rule, level, at, text, once});
}

Fix* FlagRuleContext::submit(DiagnosticSink& report) && {
  move_all(diagnostics_, report.diagnostics);
  if (fixes_.empty()) return nullptr;
  Fix& fix = report.add({&rule, std::move(edits), std::move(fixes_), risk_, refusal_});
  if (!note_.empty()) fix.note(where(), note_);
  return &fix;
}

void respell(Edits& edits, const Setting& flag, std::string_view name) {
  if (!is_word(flag) || !flag.name_part || (flag.name().size() == 1) == (name.size() == 1)) {
    flag.rename(edits, name);
    return;
  }
  const std::size_t end = flag.name_part->end;
  const bool value_touches_name = flag.value_node == flag.name_node && flag.value_offset == end;
  edits.splice(*flag.name_node, {0, end}, with_dashes(name) + (value_touches_name ? "=" : ""));
}

}  // namespace migrate::flags
