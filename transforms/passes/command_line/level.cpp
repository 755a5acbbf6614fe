#include <fmt/format.h>

#include <algorithm>
#include <string>

#include "transforms/core/text.hpp"
#include "transforms/passes/command_line/action.hpp"

namespace migrate::flags {
namespace {

using Extent = CommandLine::Extent;
using Place = CommandLine::Place;

/// Whether a line without a level gets one. A patch never does: its base has the rest of the flags.
bool takes_level(const CommandLine& line, bool is_forced) {
  if (!line.add || line.place == Place::Patch) return false;
  if (line.place == Place::Installer) return is_forced;
  const bool runs_subcommand = !line.words.empty() && !line.words.front()->text().starts_with('-');
  return line.extent == Extent::Whole && !runs_subcommand &&
         (is_forced || line.place == Place::Manifest);
}

class LevelEdit {
 public:
  explicit LevelEdit(const Params& params)
      : flag_(params.text("flag")), old_(params.texts("old")), new_(params.text("new")) {}

  void operator()(FlagRuleContext& context) const {
    if (context.line.is_helper) return;
    const std::optional<int> forced = context.selection.options().verbosity;
    const std::string level = forced ? std::to_string(*forced) : std::string(new_);
    const std::vector<Setting> uses = context.line.find(flag_);
    for (const Setting& use : uses) set(context, use, level, forced.has_value());
    if (!uses.empty() || !takes_level(context.line, forced.has_value())) return;
    context.fix(context.where(),
                fmt::format("{} has no log level and gets --{}={}", context.program, flag_, level));
    context.line.add(context.edits, {std::string(flag_), level}, nullptr);
  }

 private:
  void set(FlagRuleContext& context, const Setting& use, const std::string& level,
           bool is_forced) const {
    if (use.value_node == nullptr || use.value_node->is_null() || use.value() == level) return;
    const std::string_view program = context.program;
    // An installer passes its own default, so a level in its settings was chosen.
    const bool is_old_default = context.line.place != Place::Installer && has(old_, use.value());
    if (is_forced || is_old_default) {
      context.fix(use.where(), fmt::format("the log level of {} becomes {}", program, level));
      use.set_value(context.edits, level);
    } else {
      context.diagnostic(Level::Note, use.where(),
                         fmt::format("{} keeps the log level that is set here, while Karmada's "
                                     "installers now pass --{}={}",
                                     program, flag_, level));
    }
  }

  std::string_view flag_;
  std::vector<std::string_view> old_;
  std::string_view new_;
};

}  // namespace

FlagAction read_log_level(const Node& node) {
  return LevelEdit(Params(node, {"flag", "old", "new"}));
}

}  // namespace migrate::flags
