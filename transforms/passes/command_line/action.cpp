#include "transforms/passes/command_line/action.hpp"

#include <fmt/format.h>

#include <string>
#include <utility>

#include "transforms/core/text.hpp"
#include "transforms/model/pass.hpp"

namespace migrate::flags {
namespace {

using Extent = CommandLine::Extent;
using FlagNames = std::vector<std::string_view>;

/// Rule files name flags without dashes, so that one name serves words and keys alike.
FlagNames flag_names(const Params& params, std::string_view key) {
  FlagNames names = params.texts(key);
  for (const std::string_view name : names) {
    if (name.empty() || name.starts_with('-')) {
      throw CatalogError(params.node()[key], "write flag names without dashes");
    }
  }
  return names;
}

std::string loses(const FlagRuleContext& context, std::string_view flag) {
  return fmt::format("{} loses {} in {}", context.program, with_dashes(flag),
                     context.rule.breaks.text());
}

std::vector<Setting> uses_of(FlagRuleContext& context, const FlagNames& flags) {
  std::vector<Setting> uses;
  for (const std::string_view flag : flags) {
    for (Setting& use : context.line.find(flag)) {
      context.fix(use.where(), loses(context, flag));
      uses.push_back(std::move(use));
    }
  }
  return uses;
}

/// Reads `name` or `name=value`, in which `{operand}` stands for the first operand.
NewFlag new_flag(std::string_view text, const FlagRuleContext& context) {
  const std::size_t equals = std::min(text.find('='), text.size());
  const std::string_view value = text.substr(std::min(equals + 1, text.size()));
  const std::string_view operand = context.operands.empty() ? "" : context.operands.front()->text();
  return {std::string(text.substr(0, equals)), replace_all(value, "{operand}", operand)};
}

void add_flags(FlagRuleContext& context, const FlagNames& flags, const Node* after) {
  const CommandLine& line = context.line;
  if (!context.has_fix()) {
    context.fix(context.where(),
                fmt::format("{} needs {} to behave as it did before {}", context.program,
                            new_flag(flags.front(), context).word(), context.rule.breaks.text()));
  }
  if (line.extent == Extent::Open) {
    context.refuse("a variable, a template or a wrapper may pass further flags");
  } else if (!line.add) {
    context.refuse("a flag cannot be added in this place");
  } else {
    for (const std::string_view flag : flags)
      line.add(context.edits, new_flag(flag, context), after);
  }
}

/// The added flags take the place of the first removed word, or else go last.
void remove_and_add(FlagRuleContext& context, const FlagNames& removed, FlagNames added) {
  std::vector<Setting> uses = uses_of(context, removed);
  if (!removed.empty() && uses.empty()) return;
  const Node* place = nullptr;
  if (!added.empty() && !uses.empty() && is_word(uses.front())) {
    place = uses.front().name_node;
    context.edits.set(*place, new_flag(added.front(), context).word());
    added.erase(added.begin());
    uses.front().entries.erase(uses.front().entries.begin());
  }
  for (const Setting& use : uses) use.remove(context.edits);
  if (!added.empty()) add_flags(context, added, place);
}

void rename_flag(FlagRuleContext& context, std::string_view from, std::string_view to) {
  for (const Setting& use : context.line.find(from)) {
    context.fix(use.where(),
                fmt::format("{}, where {} replaces it", loses(context, from), with_dashes(to)));
    if (!context.line.find(to).empty() || context.is_set_elsewhere(to))
      context.refuse(fmt::format("{} is given too", with_dashes(to)));
    respell(context.edits, use, to);
  }
}

void rename_subcommand(FlagRuleContext& context, std::string_view subcommand) {
  const Words words = context.line.operands();
  const FlagNames names = split(subcommand, ' ');
  context.fix(words.empty() ? context.where() : locate(*words.front()),
              fmt::format("this command becomes {} {}", context.program, subcommand));
  const std::size_t count = words.size() - context.operands.size();
  if (count == 0 || (names.size() != count && names.size() != count + 1)) {
    context.refuse("the new subcommand has a different number of words");
    return;
  }
  for (std::size_t i = 0; i < count; ++i) {
    if (words[i]->text() != names[i]) context.edits.set(*words[i], names[i]);
  }
  const Node* last = words[count - 1];
  if (names.size() > count)
    context.edits.insert(*last->parent, "", names.back(), ValueType::String, last);
}

/// That an installer's settings lack a flag is only a note, since the installer may pass it itself.
void report_matches(FlagRuleContext& context, Level level) {
  const std::string text(context.message.empty() ? context.rule.title : context.message);
  for (const Location& place : context.matches) context.diagnostic(level, place, text);
  if (!context.matches.empty()) return;
  const Extent extent = context.line.extent;
  context.diagnostic(extent <= Extent::Open ? level : Level::Note, context.where(), text,
                     extent == Extent::Blank || level == Level::Note);
}

}  // namespace

std::vector<FlagAction> read_actions(const Params& params) {
  std::vector<FlagAction> actions;
  if (params.has("becomes")) {
    actions.emplace_back([to = params.text("becomes")](FlagRuleContext& context) {
      rename_subcommand(context, to);
    });
  }
  for (const Node& entry : params.map("rename")) {
    if (entry.key().starts_with('-') || entry.text().empty() || entry.text().starts_with('-')) {
      throw CatalogError(entry, "expected two flag names without dashes");
    }
    actions.emplace_back(
        [&entry](FlagRuleContext& context) { rename_flag(context, entry.key(), entry.text()); });
  }
  if (params.has("remove") || params.has("add")) {
    actions.emplace_back([removed = flag_names(params, "remove"),
                          added = flag_names(params, "add")](FlagRuleContext& context) {
      remove_and_add(context, removed, added);
    });
  }
  if (params.has("merge")) actions.push_back(read_merge(params.map("merge")));
  if (params.has("items")) actions.push_back(read_items(params.map("items")));
  if (params.has("level")) actions.push_back(read_log_level(params.map("level")));
  if (params.has("report")) {
    const Level level = read_level(params, "report");
    actions.emplace_back([level](FlagRuleContext& context) { report_matches(context, level); });
  }
  if (params.has("risk")) {
    actions.emplace_back(
        [cost = params.text("risk")](FlagRuleContext& context) { context.risk(cost); });
  }
  if (params.has("note")) {
    actions.emplace_back([text = params.text("note")](FlagRuleContext& context) {
      context.note_on_fix(std::string(text));
    });
  }
  return actions;
}

}  // namespace migrate::flags
