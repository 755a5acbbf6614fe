#include "transforms/passes/command_line/context.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "transforms/core/move_all.hpp"
#include "transforms/core/text.hpp"
#include "transforms/syntax/tree/template_blocks.hpp"

namespace migrate::flags {
namespace {

/// Actions take the words of a line to be there together. That is right in a template if the edits
/// do the same to each branch's use of a flag, and add nothing on behalf of a conditional word. An
/// old default has to be kept in every branch.
bool crosses_conditions(const Words& words, const Edits& edits, const Rule& rule) {
  if (edits.empty() || std::ranges::none_of(words, is_conditional)) return false;
  const auto is_removed = [&](const Node* word) -> std::optional<bool> {
    const auto edit = std::ranges::find_if(edits, [&](const Edit& each) {
      return each.node == word || each.node->region->host == word;
    });
    return edit == edits.end() ? std::nullopt
                               : std::optional(edit->op == Edit::Op::Remove && edit->node == word);
  };
  const auto name_of = [](const Node* word) {
    return word->text().substr(0, word->text().find('='));
  };
  return std::ranges::any_of(words, [&](const Node* word) {
    if (!is_removed(word).has_value() || !word->text().starts_with('-')) return false;
    const auto differs = [&](const Node* other) {
      return name_of(other) == name_of(word) && branch_of(*other) != branch_of(*word) &&
             is_removed(other) != is_removed(word) &&
             (other->text() == word->text() || is_removed(other).has_value());
    };
    const auto adds_outside = [&](const Edit& edit) {
      return edit.op == Edit::Op::Place && edit.node->inserted && edit.parent == word->parent &&
             (edit.after == nullptr || branch_of(*edit.after) != branch_of(*word));
    };
    return std::ranges::any_of(words, differs) ||
           (is_conditional(word) && ((rule.timing == Timing::Default && !rule.sets_verbosity) ||
                                     std::ranges::any_of(edits, adds_outside)));
  });
}

}  // namespace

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
  if (crosses_conditions(line.words, edits, rule))
    refuse("a template's condition decides which of these flags are passed");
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
