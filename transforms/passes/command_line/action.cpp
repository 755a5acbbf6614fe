#include "transforms/passes/command_line/action.hpp"

#include <fmt/format.h>

#include <string>
#include <utility>

#include "transforms/core/text.hpp"

namespace migrate::flags {
namespace {

using Extent = CommandLine::Extent;
using Names = std::vector<std::string_view>;

/// Rule files name flags without dashes, so that one name serves words and keys alike.
Names flag_names(const Params& params, std::string_view key) {
  Names names = params.texts(key);
  for (const std::string_view name : names) {
    if (name.empty() || name.starts_with('-')) {
      throw CatalogError(params.node()[key], "write flag names without dashes");
    }
  }
  return names;
}

std::string loses(const Site& site, std::string_view flag) {
  return fmt::format("{} loses {} in {}", site.line.program->name, with_dashes(flag),
                     site.rule.breaks.text());
}

std::vector<Setting> uses_of(Site& site, const Names& flags) {
  std::vector<Setting> uses;
  for (const std::string_view flag : flags) {
    for (Setting& use : site.line.find(flag)) {
      site.fix(use.where(), loses(site, flag));
      uses.push_back(std::move(use));
    }
  }
  return uses;
}

/// Reads `name` or `name=value`, in which `{operand}` stands for the first operand.
NewFlag new_flag(std::string_view text, const Site& site) {
  const std::size_t equals = std::min(text.find('='), text.size());
  const std::string_view value = text.substr(std::min(equals + 1, text.size()));
  const std::string_view operand = site.operands.empty() ? "" : site.operands.front()->text();
  return {std::string(text.substr(0, equals)), replace_all(value, "{operand}", operand)};
}

void add_flags(Site& site, const Names& flags, const Node* after) {
  const CommandLine& line = site.line;
  if (!site.has_fix()) {
    site.fix(site.where(),
             fmt::format("{} needs --{} to behave as it did before {}", line.program->name,
                         new_flag(flags.front(), site).name, site.rule.breaks.text()));
  }
  if (line.extent == Extent::Open) {
    site.refuse("a variable, a template or a wrapper may pass further flags");
  } else if (!line.add) {
    site.refuse("no flag can be added here");
  } else {
    for (const std::string_view flag : flags) line.add(site.edits, new_flag(flag, site), after);
  }
}

/// The added flags take the place of the first removed word, or else go last.
void remove_and_add(Site& site, const Names& removed, Names added) {
  std::vector<Setting> uses = uses_of(site, removed);
  if (!removed.empty() && uses.empty()) return;
  const Node* place = nullptr;
  if (!added.empty() && !uses.empty() && is_word(uses.front())) {
    place = uses.front().name_node;
    site.edits.set(*place, new_flag(added.front(), site).word());
    added.erase(added.begin());
    uses.front().entries.erase(uses.front().entries.begin());
  }
  for (const Setting& use : uses) use.remove(site.edits);
  if (!added.empty()) add_flags(site, added, place);
}

void rename_flag(Site& site, std::string_view from, std::string_view to) {
  for (const Setting& use : site.line.find(from)) {
    site.fix(use.where(),
             fmt::format("{}, where {} replaces it", loses(site, from), with_dashes(to)));
    if (!site.line.find(to).empty()) site.refuse("both are given");
    respell(site.edits, use, to);
  }
}

void rename_subcommand(Site& site, std::string_view subcommand) {
  const Words words = site.line.operands();
  const Names names = split(subcommand, ' ');
  site.fix(words.empty() ? site.where() : locate(*words.front()),
           fmt::format("this command becomes {} {}", site.line.program->name, subcommand));
  if (words.size() != site.operands.size() + names.size()) {
    site.refuse("the new subcommand has another number of words");
    return;
  }
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (words[i]->text() != names[i]) site.edits.set(*words[i], names[i]);
  }
}

/// A layer of an installer's settings cannot show that a flag is absent, so it gets a note.
void report_matches(Site& site, Level level) {
  const std::string text(site.message.empty() ? site.rule.title : site.message);
  for (const Location& place : site.matches) site.remark(level, place, text);
  if (!site.matches.empty()) return;
  const Extent extent = site.line.extent;
  site.remark(extent <= Extent::Open ? level : Level::Note, site.where(), text,
              extent == Extent::Blank || level == Level::Note);
}

}  // namespace

std::vector<Remedy> read_remedies(const Params& params) {
  std::vector<Remedy> remedies;
  if (params.has("becomes")) {
    remedies.emplace_back(
        [to = params.text("becomes")](Site& site) { rename_subcommand(site, to); });
  }
  for (const Node& entry : params.map("rename")) {
    if (entry.key().starts_with('-') || entry.text().empty() || entry.text().starts_with('-')) {
      throw CatalogError(entry, "expected two flag names without dashes");
    }
    remedies.emplace_back([&entry](Site& site) { rename_flag(site, entry.key(), entry.text()); });
  }
  if (params.has("remove") || params.has("add")) {
    remedies.emplace_back(
        [removed = flag_names(params, "remove"), added = flag_names(params, "add")](Site& site) {
          remove_and_add(site, removed, added);
        });
  }
  if (params.has("merge")) remedies.push_back(read_merge(params.map("merge")));
  if (params.has("items")) remedies.push_back(read_items(params.map("items")));
  if (params.has("level")) remedies.push_back(read_level(params.map("level")));
  if (params.has("report")) {
    const Level level =
        params.choice("report", {"manual", "note"}) == 0 ? Level::Manual : Level::Note;
    remedies.emplace_back([level](Site& site) { report_matches(site, level); });
  }
  if (params.has("risk")) {
    remedies.emplace_back([cost = params.text("risk")](Site& site) { site.risk(cost); });
  }
  if (params.has("note")) {
    remedies.emplace_back(
        [text = params.text("note")](Site& site) { site.note_on_fix(std::string(text)); });
  }
  return remedies;
}

}  // namespace migrate::flags
